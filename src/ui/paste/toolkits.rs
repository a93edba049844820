//! The engines' toolkits with only what reading needs. They are copied at compile time, so the
//! readers' worker links no evaluation, advice or export, which would be a third of its download.

use crate::engines::TOOLKITS;
use crate::sheet::{Sheet, Toolkit};

const COUNT: usize = TOOLKITS.len();

/// An array with `$element` for each position of `TOOLKITS`; `array::from_fn` is not `const`.
macro_rules! for_each_engine {
    (|$position:ident| $element:expr) => {{
        let mut array = [const {
            let $position = 0;
            $element
        }; COUNT];
        let mut $position = 1;
        while $position < COUNT {
            array[$position] = $element;
            $position += 1;
        }
        array
    }};
}

static FORMS: [Sheet; COUNT] = for_each_engine!(|position| Sheet {
    figures: &[],
    examples: &[],
    evaluate: |_, _| unreachable!(),
    ..*TOOLKITS[position].sheet
});

pub static READING: [Toolkit; COUNT] = for_each_engine!(|position| Toolkit {
    sheet: &FORMS[position],
    recommend: |_| unreachable!(),
    export: |_| unreachable!(),
    questions: &[],
    ..*TOOLKITS[position]
});
