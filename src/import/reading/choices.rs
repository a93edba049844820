//! Questions that a file leaves to the user.

use super::Reading;
use crate::import::Choice;

impl Reading<'_> {
    /// The position of the user's answer among `options`, or `usual` until there is one.
    pub fn choose(
        &mut self,
        id: &str,
        question: &str,
        options: Vec<String>,
        usual: usize,
    ) -> usize {
        self.ask(id, question, options, vec![usual], false).first().copied().unwrap_or(usual)
    }

    /// The same for any number of options; all of them until there is an answer.
    pub fn choose_many(&mut self, id: &str, question: &str, options: Vec<String>) -> Vec<usize> {
        let all = (0..options.len()).collect();
        self.ask(id, question, options, all, true)
    }

    fn ask(
        &mut self,
        id: &str,
        question: &str,
        options: Vec<String>,
        usual: Vec<usize>,
        takes_many: bool,
    ) -> Vec<usize> {
        let (id, question) = (id.to_owned(), question.to_owned());
        let mut choice = Choice { id, question, options, takes_many, chosen: usual };
        let answer = self.answers.iter().rfind(|answer| answer.id == choice.id);
        choice.chosen = answer.and_then(|answer| choice.positions(answer)).unwrap_or(choice.chosen);
        self.import.choices.retain(|earlier| earlier.id != choice.id);
        self.import.choices.push(choice.clone());
        choice.chosen
    }
}
