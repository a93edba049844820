//! Redraws a piece of the page only when its data changes. One component serves every kind of
//! piece, because each component type costs the first download a copy of Yew's life cycle.

use std::any::Any;
use std::rc::Rc;

use yew::prelude::*;

pub trait Piece: Any {
    fn view(&self) -> Html;
}

/// The piece on show is compared with the new one, in that order.
pub fn memo<P: Piece + PartialEq>(piece: P) -> Html {
    let is_same = |this: &dyn Any, that: &dyn Any| this.downcast_ref::<P>() == that.downcast_ref();
    mount(Props { piece: Rc::new(piece), is_same })
}

fn mount(props: Props) -> Html {
    html! { <Memo ..props /> }
}

#[derive(Properties)]
struct Props {
    piece: Rc<dyn Piece>,
    is_same: fn(&dyn Any, &dyn Any) -> bool,
}

impl PartialEq for Props {
    fn eq(&self, other: &Self) -> bool {
        (self.is_same)(&*self.piece, &*other.piece)
    }
}

struct Memo;

impl Component for Memo {
    type Message = ();
    type Properties = Props;

    fn create(_: &Context<Self>) -> Self {
        Self
    }

    fn view(&self, context: &Context<Self>) -> Html {
        context.props().piece.view()
    }
}

/// Keeps what is on show for as long as `is_held`.
pub fn unless_held(is_held: bool, view: impl Fn() -> Html + 'static) -> Html {
    memo(Part { is_held, view: Box::new(view) })
}

struct Part {
    is_held: bool,
    view: Box<dyn Fn() -> Html>,
}

impl PartialEq for Part {
    fn eq(&self, other: &Self) -> bool {
        other.is_held
    }
}

impl Piece for Part {
    fn view(&self) -> Html {
        (self.view)()
    }
}
