//! The configuration objects that matter here, whether Spring XML or Java builds them.

use crate::formats::xml::Element;
use crate::formats::{Field, Flaw, Setting, Settings};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Class {
    Calcite,
    H2,
    Region,
    Storage,
    Node,
}

const CLASSES: [(&str, Class); 5] = [
    ("CalciteQueryEngineConfiguration", Class::Calcite),
    ("IndexingQueryEngineConfiguration", Class::H2),
    ("DataRegionConfiguration", Class::Region),
    ("DataStorageConfiguration", Class::Storage),
    ("IgniteConfiguration", Class::Node),
];
const PROPERTIES: [(&str, Class); 6] = [
    ("globalMemoryQuota", Class::Calcite),
    ("queryMemoryQuota", Class::Calcite),
    ("maxSize", Class::Region),
    ("checkpointPageBufferSize", Class::Region),
    ("persistenceEnabled", Class::Region),
    ("pageEvictionMode", Class::Region),
];
const DEFAULT_REGION: &str = "defaultDataRegionConfiguration";
/// How far back a setter looks for its object.
pub const MOST_BEANS: usize = 64;

/// A value that is an expression is held as Spring writes one: `#{...}`.
pub struct Bean {
    pub class: Class,
    pub line: usize,
    pub properties: Settings,
    /// Whether the text shows where it is made, so that a property left out has its default.
    pub is_whole: bool,
    /// Whether it is the default region.
    pub is_default: bool,
    /// Its id in Spring, or its variable in Java.
    pub id: Option<String>,
}

impl Bean {
    pub fn new(class: Class, line: usize, is_whole: bool) -> Self {
        Self { class, line, properties: Settings::default(), is_whole, is_default: false, id: None }
    }
}

pub fn class_named(name: &str) -> Option<Class> {
    let simple = name.rsplit('.').next()?;
    CLASSES.iter().find_map(|&(known, class)| (known == simple).then_some(class))
}

/// Spring also takes a property's name with a capital, as its setter has it.
pub fn decapitalised(name: &str) -> String {
    let mut letters = name.chars();
    letters.next().into_iter().flat_map(char::to_lowercase).chain(letters).collect()
}

pub fn in_spring(root: &Element) -> Vec<Bean> {
    let is_holder =
        |it: &&Element| it.attribute("name").is_some_and(|name| name.is(DEFAULT_REGION));
    let holders: Vec<&Element> = root.descendants().filter(is_holder).take(MOST_BEANS).collect();
    let references = holders
        .iter()
        .filter_map(|it| it.attribute("ref").or_else(|| it.child("ref")?.attribute("bean")));
    let shorthands =
        root.descendants().filter_map(|it| it.attribute("defaultDataRegionConfiguration-ref"));
    let default_ids: Vec<&Field> = references.chain(shorthands).take(MOST_BEANS).collect();
    let bean = |element: &Element| {
        let class = class_named(&element.attribute("class")?.text)?;
        let mut properties = element.attributes.clone();
        properties.0.extend(element.children.iter().filter_map(spring_property));
        let is_inside =
            |holder: &&Element| holder.children.iter().any(|it| std::ptr::eq(it, element));
        let is_referred_to = |id: &Field| default_ids.iter().any(|it| it.text == id.text);
        let is_default =
            holders.iter().any(is_inside) || element.attribute("id").is_some_and(is_referred_to);
        let is_whole = element.attribute("parent").is_none();
        Some(Bean { properties, is_default, ..Bean::new(class, element.text.line, is_whole) })
    };
    let mut beans: Vec<Bean> = root.descendants().filter_map(bean).collect();
    if !beans.iter().any(|bean| bean.class == Class::Calcite) {
        // The quotas' lines alone, or a bean that inherits its class.
        let loose = root.descendants().filter_map(spring_property);
        loose
            .filter(|setting| setting.key.ends_with("MemoryQuota"))
            .for_each(|setting| attach(&mut beans, setting));
    }
    beans
}

fn spring_property(element: &Element) -> Option<Setting> {
    let name = element.attribute("name").filter(|_| element.name == "property")?;
    let constant = || element.child("constant")?.attribute("static-field");
    let value = element
        .attribute("value")
        .or(element.child("value").map(|value| &value.text))
        .or_else(constant);
    let value =
        value.cloned().unwrap_or(Field { flaw: Some(Flaw::Unresolved), ..name.with_text("") });
    Some(Setting { key: decapitalised(&name.text), value })
}

/// A setter belongs to the latest object that has it.
pub fn attach(beans: &mut Vec<Bean>, setting: Setting) {
    let owner = PROPERTIES.iter().find_map(|&(name, class)| (name == setting.key).then_some(class));
    let has_it = |bean: &&mut Bean| match owner {
        Some(class) => bean.class == class,
        None => setting.key == "default" && matches!(bean.class, Class::Calcite | Class::H2),
    };
    if let Some(bean) = beans.iter_mut().rev().take(MOST_BEANS).find(has_it) {
        bean.properties.0.push(setting);
    } else if let Some(class) = owner {
        let bean = Bean::new(class, setting.value.line, false);
        beans.push(Bean { properties: Settings(vec![setting]), ..bean });
    }
}
