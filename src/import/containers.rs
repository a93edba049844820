//! What any engine takes from its containers: how many there are, and each one's memory and cores.

use super::{Match, Reading, Source};
use crate::deployment::{Container, Form, Product, Unreadable, total};
use crate::formats::{Field, Flaw};
use crate::jvm::memory::processors;
use crate::quantity::Bytes;
use crate::sheet::{Cell, InputSpec, Scope};
use crate::text;
use crate::text::Text;

const CHOICE: &str = "container";
/// The most that are offered to choose from.
const MOST_SHAPES: usize = 20;

impl Source<'_> {
    /// Whether it has containers that run this product, or that could.
    pub fn runs(&self, product: Product) -> Match {
        let deployment = self.deployment();
        match deployment.running(product).is_empty() {
            true => {
                Match::possible_if(!deployment.nameless().is_empty() || deployment.is_incidental())
            }
            false => Match::Sure,
        }
    }
}

impl<'a> Reading<'a> {
    /// Sets the sheet's nodes, RAM and cores. Returns the container that stands for all nodes,
    /// and then the patches to it, for their settings to be read.
    pub fn take_containers(&mut self, product: Product) -> Vec<&'a Container> {
        let deployment = self.source().deployment();
        let running = deployment.running(product);
        self.take_nodes(if running.is_empty() { deployment.nameless() } else { running })
    }

    /// The same for containers that the engine's reader has picked.
    pub fn take_nodes(&mut self, all: Vec<&'a Container>) -> Vec<&'a Container> {
        if all.is_empty() && self.source().deployment().is_incidental() {
            self.observe(0, text!("It holds none of the engine's containers."));
        }
        let is_named = all.iter().all(|container| container.product.is_some());
        let (nodes, patches): (Vec<_>, Vec<_>) =
            all.into_iter().partition(|it| it.is_whole() || !is_named);
        let chosen = self.choose_container(&nodes);
        let doubt = (!is_named).then(|| text!("Nothing says that this container is the engine's."));
        match chosen.filter(|_| !is_named) {
            Some(chosen) => self.count_nodes(&[chosen], &doubt),
            None => self.count_nodes(&nodes, &doubt),
        }
        patches.iter().for_each(|patch| self.count_nodes(&[patch], &None));
        let taken: Vec<_> = chosen.into_iter().chain(patches).collect();
        let hardware = &self.scenario().sheet.hardware;
        for container in &taken {
            self.take_memory(container, hardware.memory, &doubt);
            hardware.cores.into_iter().for_each(|cores| self.take_cores(container, cores, &doubt));
        }
        taken
    }

    /// Of nodes that differ, the one with the least memory counts until the user picks another.
    fn choose_container(&mut self, nodes: &[&'a Container]) -> Option<&'a Container> {
        let mut shapes: Vec<&Container> = Vec::new();
        for &node in nodes {
            if shapes.len() < MOST_SHAPES && shapes.iter().all(|known| !known.is_like(node)) {
                shapes.push(node);
            }
        }
        if shapes.len() < 2 {
            return shapes.pop();
        }
        let limit = |&at: &usize| shapes[at].limit().unwrap_or(Bytes::LIMIT);
        let tightest = (0..shapes.len()).min_by_key(limit)?;
        let options = shapes.iter().map(|shape| format!("line {}", shape.line)).collect();
        let question = "The containers differ in size. Which one should the sheet describe?";
        let chosen = shapes[self.choose(CHOICE, question, options, tightest)];
        self.observe(chosen.line, text!("The containers differ. This one stands for all nodes."));
        Some(chosen)
    }

    fn count_nodes(&mut self, nodes: &[&Container], doubt: &Option<Text>) {
        let cell = Scope::TOP.cell(self.scenario().sheet.hardware.nodes);
        let counts: Option<Vec<Field>> = nodes.iter().map(|it| it.replicas.clone()).collect();
        if let Some(total) = counts.as_deref().and_then(total) {
            self.set_doubted(cell, &total, doubt);
        }
    }

    /// Sets an input to the container's memory limit. `doubt` says why that is only assumed.
    pub fn take_memory(
        &mut self,
        container: &Container,
        input: &'static InputSpec,
        doubt: &Option<Text>,
    ) {
        let cell = Scope::TOP.cell(input);
        if let Some(line) = container.memory_volume {
            self.observe(line, text!("What this volume holds counts against the memory limit."));
        }
        let Some(limit) = &container.memory else {
            if let Some(request) = &container.memory_request {
                let why = text!("A request is no limit: the container can use its host's RAM.");
                self.observe(request.line, why);
            }
            return;
        };
        let shared = || text!("It is the limit of the whole pod, which has other containers.");
        let doubt = doubt.clone().or(container.shares_memory.then(shared));
        match container.form.memory(&limit.text) {
            _ if limit.flaw == Some(Flaw::Unresolved) => _ = self.set(cell, limit),
            Ok(None) => {}
            Ok(Some(size)) => {
                if container.form.is_decimal(&limit.text) {
                    let why =
                        text!("To Kubernetes {} is decimal, and so {}.", limit.quoted(), size);
                    self.observe(limit.line, why);
                }
                self.set_doubted(cell, &limit.with_text(size.compact()), &doubt);
            }
            Err(why) => self.refuse_limit(cell, container.form, limit, why),
        }
    }

    fn take_cores(
        &mut self,
        container: &Container,
        input: &'static InputSpec,
        doubt: &Option<Text>,
    ) {
        let cell = Scope::TOP.cell(input);
        let Some(limit) = &container.cpu else { return };
        match container.form.cpu(&limit.text) {
            _ if limit.flaw == Some(Flaw::Unresolved) => _ = self.set(cell, limit),
            Ok(None) => {}
            Ok(Some(cpu)) => {
                self.set_doubted(cell, &limit.with_text(processors(cpu).to_string()), doubt);
            }
            Err(why) => self.refuse_limit(cell, container.form, limit, why),
        }
    }

    fn set_doubted(&mut self, cell: Cell, field: &Field, doubt: &Option<Text>) {
        let taken = self.set(cell, field);
        if let Some(why) = doubt {
            taken.assumed(why.clone());
        }
    }

    fn refuse_limit(&mut self, cell: Cell, form: Form, limit: &Field, why: Unreadable) {
        let value = limit.quoted();
        let (message, advice) = match (why, form) {
            (Unreadable::Thousandths, _) => (
                text!("To Kubernetes {} is thousandths of a byte, so the pod cannot start.", value),
                text!("Write `Mi` for mebibytes."),
            ),
            (_, Form::Compose) => (
                text!("Compose refuses a limit of {}.", value),
                text!("Write memory as `8g` or `512m`, and CPUs as `2` or `0.5`."),
            ),
            _ => (
                text!("Kubernetes refuses a limit of {}.", value),
                text!("Write memory as `8Gi` or `512Mi`, and CPUs as `2` or `500m`."),
            ),
        };
        self.refused_value(cell, "limit_refused", limit.line, message).detail(advice);
    }
}
