//! The HTML that an author pastes.

use super::Attributes;

pub fn tag(site: &str, attributes: &Attributes) -> String {
    let line = |(name, value): &(String, String)| format!("\n  {name}=\"{}\"", escape(value));
    format!(
        "<script type=\"module\" src=\"{}embed.js\"></script>\n\
         <headroom-calculator{}>\n</headroom-calculator>",
        escape(site),
        attributes.0.iter().map(line).collect::<String>(),
    )
}

/// The scenario is the fragment, which browsers never send to a server.
pub fn iframe(site: &str, attributes: &Attributes, title: &str, height: i32) -> String {
    let query = form_urlencoded::Serializer::new(String::new())
        .extend_pairs(attributes.0.iter().filter(|(name, _)| name != "scenario"))
        .finish();
    let address = escape(&format!("{site}embed/?{query}#{}", attributes.fragment()));
    format!(
        "<iframe src=\"{address}\"\n  title=\"{title}\" width=\"100%\" height=\"{height}\" \
         frameborder=\"0\" loading=\"lazy\"></iframe>"
    )
}

fn escape(value: &str) -> String {
    value.replace('&', "&amp;").replace('"', "&quot;").replace('<', "&lt;")
}
