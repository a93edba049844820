//! Redraws a piece of the page only when it must. One component serves every kind of piece,
//! because each component type costs the first download a copy of Yew's life cycle.

use std::any::Any;
use std::rc::Rc;

use yew::prelude::*;

pub trait Piece: Any {
    fn view(&self) -> Html;

    /// Whether what `shown` drew may stay on the page in place of this piece.
    fn can_keep(&self, shown: &Self) -> bool
    where
        Self: Sized;
}

pub fn memo<P: Piece>(piece: P) -> Html {
    let can_keep = |piece: &dyn Any, shown: &dyn Any| {
        let pieces = piece.downcast_ref::<P>().zip(shown.downcast_ref());
        pieces.is_some_and(|(piece, shown)| piece.can_keep(shown))
    };
    mount(Props { piece: Rc::new(piece), can_keep })
}

fn mount(props: Props) -> Html {
    html! { <Memo ..props /> }
}

#[derive(Properties)]
struct Props {
    piece: Rc<dyn Piece>,
    can_keep: fn(&dyn Any, &dyn Any) -> bool,
}

/// The piece decides the function beside it.
impl PartialEq for Props {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.piece, &other.piece)
    }
}

struct Memo {
    shown: Rc<dyn Piece>,
}

impl Component for Memo {
    type Message = ();
    type Properties = Props;

    fn create(context: &Context<Self>) -> Self {
        Self { shown: context.props().piece.clone() }
    }

    fn changed(&mut self, context: &Context<Self>, _: &Props) -> bool {
        let Props { piece, can_keep } = context.props();
        if can_keep(&**piece, &*self.shown) {
            return false;
        }
        self.shown = piece.clone();
        true
    }

    fn view(&self, _: &Context<Self>) -> Html {
        self.shown.view()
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

impl Piece for Part {
    fn view(&self) -> Html {
        (self.view)()
    }

    fn can_keep(&self, _: &Self) -> bool {
        self.is_held
    }
}
