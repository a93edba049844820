//! Shows a chart, with a readout that follows the pointer or the arrow keys.

use std::rc::Rc;

use web_sys::Element;
use yew::prelude::*;

use crate::chart::{Chart, Drawing, Key, Label, Shape, Spot, Tone, WIDTH};
use crate::ui::prose::prose;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub chart: Rc<Chart>,
    /// Receives the x of the point that is clicked, or chosen with Enter.
    #[prop_or_default]
    pub pick: Option<Callback<f64>>,
}

pub enum Message {
    Point(MouseEvent),
    Click(MouseEvent),
    Press(KeyboardEvent),
    Enter,
    Leave,
}

pub struct ChartView {
    drawing: Drawing,
    spot: Option<usize>,
    canvas: NodeRef,
}

impl Component for ChartView {
    type Message = Message;
    type Properties = Props;

    fn create(context: &Context<Self>) -> Self {
        Self { drawing: context.props().chart.plot.draw(), spot: None, canvas: NodeRef::default() }
    }

    fn changed(&mut self, context: &Context<Self>, _: &Props) -> bool {
        self.drawing = context.props().chart.plot.draw();
        true
    }

    fn update(&mut self, context: &Context<Self>, message: Message) -> bool {
        let before = self.spot;
        let is_picked = match &message {
            Message::Press(event) => event.key() == "Enter",
            other => matches!(other, Message::Click(_)),
        };
        self.spot = match message {
            Message::Point(event) | Message::Click(event) => self.spot_under(&event),
            Message::Press(event) => self.spot_after(&event),
            Message::Enter => self.spot.or(Some(0)),
            Message::Leave => None,
        };
        if let (true, Some(pick), Some(spot)) = (is_picked, &context.props().pick, self.spot()) {
            pick.emit(spot.value);
        }
        self.spot != before
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let (chart, link, drawing) = (&context.props().chart, context.link(), &self.drawing);
        let reading = self.spot().map(|spot| prose(&spot.reading));
        html! {
            <figure class="chart" data-gutter={drawing.has_gutter.then_some("")} data-chart={chart.id}>
                <figcaption>{chart.title}</figcaption>
                <p class="readout" aria-live="polite">{reading}</p>
                <svg ref={&self.canvas} height={drawing.height.to_string()} role="img" tabindex="0"
                    aria-label={[chart.title, ". ", &drawing.summary.to_string()].concat()}
                    onmousemove={link.callback(Message::Point)} onclick={link.callback(Message::Click)}
                    onkeydown={link.callback(Message::Press)} onfocus={link.callback(|_| Message::Enter)}
                    onmouseleave={link.callback(|_| Message::Leave)} onblur={link.callback(|_| Message::Leave)}>
                    {self.marks(chart.id)}
                </svg>
                <ul class="legend">{drawing.legend.iter().map(key).collect::<Html>()}</ul>
            </figure>
        }
    }
}

impl ChartView {
    fn spot(&self) -> Option<&Spot> {
        self.drawing.spots.get(self.spot?)
    }

    fn spot_under(&self, event: &MouseEvent) -> Option<usize> {
        let canvas = self.canvas.cast::<Element>()?.get_bounding_client_rect();
        let x = (f64::from(event.client_x()) - canvas.left()) / canvas.width() * f64::from(WIDTH);
        self.drawing.nearest_spot(x as i32, event.client_y() - canvas.top() as i32)
    }

    fn spot_after(&self, event: &KeyboardEvent) -> Option<usize> {
        let (spot, last) = (self.spot.unwrap_or(0), self.drawing.spots.len().saturating_sub(1));
        let next = match event.key().as_str() {
            "ArrowRight" => last.min(spot + 1),
            "ArrowLeft" => spot.saturating_sub(1),
            "Home" => 0,
            "End" => last,
            _ => return self.spot,
        };
        event.prevent_default();
        Some(next)
    }

    /// Shapes stretch with the width in an inner picture; text and the marker must not.
    fn marks(&self, id: &str) -> Html {
        let drawing = &self.drawing;
        let hatch = ["hatch-", id].concat();
        let outline = self.spot().map(|Spot { left, right, top, bottom, .. }| {
            html! { <path class="spot" d={format!("M{left} {top}H{right}V{bottom}H{left}z")} /> }
        });
        let marker = drawing
            .marker
            .map(|(x, y)| html! { <circle cx={percent(x)} cy={down(y, drawing)} r="5" /> });
        html! {
            <>
                <svg viewBox={format!("0 0 {WIDTH} {}", drawing.height)} preserveAspectRatio="none">
                    <pattern id={hatch.clone()} width="10" height="6" patternUnits="userSpaceOnUse">
                        <path d="M0 6L10 0M-5 3L5-3M5 9L15 3" />
                    </pattern>
                    {drawing.shapes.iter().map(|shape| path(shape, &hatch)).collect::<Html>()}
                    {outline}
                </svg>
                {drawing.labels.iter().map(|text| label(text, drawing)).collect::<Html>()}
                {marker}
            </>
        }
    }
}

fn path(shape: &Shape, hatch: &str) -> Html {
    let fill = (shape.tone == Some(Tone::Over)).then(|| ["url(#", hatch, ")"].concat());
    let class = classes!(shape.class, shape.tone.map(Tone::class));
    html! { <path {class} d={shape.path.clone()} {fill} /> }
}

fn label(label: &Label, drawing: &Drawing) -> Html {
    html! {
        <text class={label.class} x={percent(label.x)} y={down(label.y, drawing)}>{label.text.to_string()}</text>
    }
}

fn key(key: &Key) -> Html {
    let amount = key.amount.as_ref().map(|amount| html! { <b>{prose(amount)}</b> });
    html! { <li class={key.tone.class()}>{prose(&key.label)}{amount}</li> }
}

/// As a share of the height, since a drag holds the picture at the height that it had.
fn down(y: i32, drawing: &Drawing) -> String {
    percent(y * 1000 / drawing.height.max(1))
}

fn percent(thousandths: i32) -> String {
    format!("{}.{}%", thousandths / 10, thousandths % 10)
}
