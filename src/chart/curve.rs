//! Lays out curves.

use super::drawing::{FINE, LINE};
use super::{Axis, Curve, Drawing, Limit, Line, Scale, Spot, Tone, WIDTH};
use crate::text;
use crate::text::Text;

const TOP: i32 = LINE + 8;
const BOTTOM: i32 = TOP + 150;
/// A limit further above the data than this would flatten it, so it is named but not drawn.
const FURTHEST_LIMIT: f64 = 6.0;

struct Frame {
    x: Scale,
    y: Scale,
}

impl Frame {
    fn x(&self, value: f64) -> i32 {
        self.x.place(value, WIDTH)
    }

    fn y(&self, value: f64) -> i32 {
        BOTTOM - self.y.place(value, BOTTOM - TOP)
    }

    fn fine_y(&self, value: f64) -> i32 {
        BOTTOM * FINE - self.y.place(value, (BOTTOM - TOP) * FINE)
    }
}

impl Axis {
    fn amount(&self, value: f64) -> Text {
        text!("{}", self.measure.quantity(value))
    }

    fn named(&self, label: &Text, value: f64) -> Text {
        text!("{}: {}", label.clone(), self.amount(value))
    }

    /// The least value that the axis can show, and the greatest.
    fn span(&self, values: &mut dyn Iterator<Item = f64>) -> (f64, f64) {
        let shown = values.filter(|&value| value > 0.0 || !self.logarithmic);
        let span = shown.fold(None, |span, value| {
            let (low, high) = span.unwrap_or((value, value));
            Some((value.min(low), value.max(high)))
        });
        span.unwrap_or_default()
    }
}

impl Curve {
    pub(super) fn draw(&self) -> Drawing {
        let frame = self.frame();
        let mut drawing =
            Drawing { height: BOTTOM + 2 * LINE, has_gutter: true, ..Drawing::default() };
        for &(from, to) in &self.shaded {
            drawing.area(
                "area faint",
                Some(Tone::Over),
                (frame.x(from), frame.x(to)),
                (TOP, BOTTOM),
            );
            drawing.key(Tone::Over, &text!("Does not fit"), None);
        }
        self.draw_axes(&frame, &mut drawing);
        let mut words = vec![text!("{} against {}", self.y.label.clone(), self.x.label.clone())];
        self.draw_limits(&frame, &mut drawing, &mut words);
        for (line, number) in self.lines.iter().zip(0..) {
            drawing.fine_line("line", Some(Tone::Series(number)), &trace(line, &frame));
            drawing.key(Tone::Series(number), &line.label, None);
        }
        if let Some((x, y)) = self.here {
            drawing.marker = Some((frame.x(x), frame.y(y)));
            let here = text!("{} at {}", self.y.amount(y), self.x.amount(x));
            drawing.key(Tone::Here, &text!("You are here"), Some(here.clone()));
            words.push(text!("you are here: {}", here));
        }
        drawing.spots = self.spots(&frame);
        drawing.summary = text!("{}.", Text::join("; ", words));
        drawing
    }

    fn frame(&self) -> Frame {
        let points =
            || self.lines.iter().flat_map(|line| line.points.iter().copied()).chain(self.here);
        let (left, right) = self.x.span(&mut points().map(|(x, _)| x));
        let (_, peak) = self.y.span(&mut points().map(|(_, y)| y));
        let is_near = |value: &f64| self.y.logarithmic || *value <= peak * FURTHEST_LIMIT;
        let limits = self.limits.iter().map(|limit| limit.value).filter(is_near);
        let (low, high) = self.y.span(&mut points().map(|(_, y)| y).chain(limits));
        let (low, high) =
            if self.y.logarithmic { (low / 1.5, high * 1.5) } else { (0.0, high * 1.12) };
        Frame {
            x: Scale::new(left, right, self.x.measure, self.x.logarithmic),
            y: Scale::new(low, high, self.y.measure, self.y.logarithmic),
        }
    }

    fn draw_axes(&self, frame: &Frame, drawing: &mut Drawing) {
        for tick in frame.y.ticks() {
            let y = frame.y(tick);
            drawing.line("grid", None, &[(0, y), (WIDTH, y)]);
            drawing.label("tick before", 0, y + 4, self.y.measure.tick(tick));
        }
        drawing.line("axis", None, &[(0, TOP), (0, BOTTOM)]);
        drawing.axis(BOTTOM, &frame.x, self.x.measure);
        drawing.label("title outdented", 0, LINE - 5, self.y.label.clone());
        drawing.label("title middle", WIDTH / 2, BOTTOM + 2 * LINE - 3, self.x.label.clone());
    }

    fn draw_limits(&self, frame: &Frame, drawing: &mut Drawing, words: &mut Vec<Text>) {
        let mut taken = Vec::new();
        for Limit { label, value } in &self.limits {
            let (y, mut name) = (frame.y(*value), self.y.named(label, *value));
            words.push(name.clone());
            if frame.y.covers(*value) {
                drawing.line("limit", None, &[(0, y), (WIDTH, y)]);
            } else {
                name = text!("{} ↑", name);
            }
            let row = free_row(&mut taken, y - 5);
            drawing.flag(self.clearer_end(frame, row), row, name);
        }
        for Limit { label, value } in
            self.thresholds.iter().filter(|mark| frame.x.covers(mark.value))
        {
            let (x, name) = (frame.x(*value), self.x.named(label, *value));
            words.push(name.clone());
            drawing.line("limit", None, &[(x, TOP), (x, BOTTOM)]);
            drawing.flag(x, free_row(&mut taken, TOP + 11), name);
        }
    }

    /// The end of a row of text at which the lines cross it less.
    fn clearer_end(&self, frame: &Frame, row: i32) -> i32 {
        let crossings = |end: i32| {
            let points = self.lines.iter().flat_map(|line| &line.points);
            let is_under_label = |&&(x, y): &&(f64, f64)| {
                (frame.x(x) - end).abs() < WIDTH / 2 && (row - 12..row + 3).contains(&frame.y(y))
            };
            let is_beside_label = |mark: &&Limit| (frame.x(mark.value) - end).abs() < WIDTH / 4;
            points.filter(is_under_label).count()
                + self.thresholds.iter().filter(is_beside_label).count()
        };
        if crossings(0) < crossings(WIDTH) { 0 } else { WIDTH }
    }

    fn spots(&self, frame: &Frame) -> Vec<Spot> {
        let first = self.lines.first().map_or(&[][..], |line| &line.points);
        let spot = |&(value, _): &(f64, f64)| {
            let heights = self.lines.iter().filter_map(|line| {
                let (_, y) = line.points.iter().find(|(x, _)| *x == value)?;
                Some(self.y.named(&line.label, *y))
            });
            let reading = text!("At {}: {}", self.x.amount(value), Text::join("; ", heights));
            let x = frame.x(value);
            Spot { left: x, right: x, top: TOP, bottom: BOTTOM, reading, value }
        };
        first.iter().map(spot).collect()
    }
}

fn trace(line: &Line, frame: &Frame) -> Vec<(i32, i32)> {
    let mut points: Vec<(i32, i32)> = Vec::new();
    for &(x, y) in &line.points {
        if let (true, Some(&(_, held))) = (line.stepped, points.last()) {
            points.push((frame.x(x), held));
        }
        points.push((frame.x(x), frame.fine_y(y)));
    }
    points
}

/// The nearest row to `wanted` at which a label overlaps no other.
fn free_row(taken: &mut Vec<i32>, wanted: i32) -> i32 {
    let rows = (0..8).flat_map(|step| [wanted + step * LINE, wanted - step * LINE]);
    let is_free = |row: &i32| {
        (LINE..BOTTOM).contains(row) && taken.iter().all(|other| (other - row).abs() >= 13)
    };
    let row = rows.into_iter().find(is_free).unwrap_or(wanted);
    taken.push(row);
    row
}
