//! Constant expressions as Java and Spring work them out: `4L * 1024 * 1024 * 1024`.

/// Real settings are far shorter, and this bounds the recursion.
const LONGEST: usize = 200;
/// From the loosest to the tightest.
const OPERATORS: [&[&str]; 3] = [&["<<"], &["+", "-"], &["*", "/"]];

#[derive(Clone, Copy)]
pub struct Number {
    pub value: i64,
    is_long: bool,
    /// Whether a step without a `long` in it passed 32 bits.
    pub overflowed: bool,
}

pub fn evaluate(expression: &str) -> Option<Number> {
    let compact: String = expression.split_whitespace().collect();
    let mut rest = Some(compact.as_str()).filter(|text| text.len() <= LONGEST)?;
    operation(&mut rest, 0).filter(|_| rest.is_empty())
}

fn eat(rest: &mut &str, symbol: &str) -> bool {
    rest.strip_prefix(symbol).map(|after| *rest = after).is_some()
}

fn operation(rest: &mut &str, level: usize) -> Option<Number> {
    let Some(operators) = OPERATORS.get(level) else { return operand(rest) };
    let mut left = operation(rest, level + 1)?;
    while let Some(operator) = operators.iter().find(|operator| eat(rest, operator)) {
        left = apply(left, operator, operation(rest, level + 1)?)?;
    }
    Some(left)
}

fn apply(left: Number, operator: &str, right: Number) -> Option<Number> {
    let is_long = left.is_long || right.is_long && operator != "<<";
    let exact = match operator {
        "+" => left.value.checked_add(right.value),
        "-" => left.value.checked_sub(right.value),
        "*" => left.value.checked_mul(right.value),
        "/" => left.value.checked_div(right.value),
        _ => left.value.checked_mul(1 << (right.value & if is_long { 63 } else { 31 })),
    }?;
    let value = if is_long { exact } else { i64::from(exact as i32) };
    Some(Number {
        value,
        is_long,
        overflowed: left.overflowed || right.overflowed || value != exact,
    })
}

fn operand(rest: &mut &str) -> Option<Number> {
    if eat(rest, "(long)") {
        return operand(rest).map(|number| Number { is_long: true, ..number });
    }
    if eat(rest, "(") {
        return operation(rest, 0).filter(|_| eat(rest, ")"));
    }
    let sign = if eat(rest, "-") { -1 } else { 1 };
    let digits;
    (digits, *rest) =
        rest.split_at(rest.find(|c: char| !c.is_ascii_digit() && c != '_').unwrap_or(rest.len()));
    let value = sign * digits.replace('_', "").parse::<i64>().ok()?;
    let is_long = eat(rest, "L") || eat(rest, "l");
    (is_long || i32::try_from(value).is_ok()).then_some(Number {
        value,
        is_long,
        overflowed: false,
    })
}
