//! The questions that admins ask most.

use crate::advice::{Goal, Question};

const fn fitting(title: &'static str, vary: &'static str, most: bool) -> Question {
    Question { title, vary, most, goal: Goal::Fits }
}

pub static QUESTIONS: &[Question] = &[
    Question {
        title: "What is the least YARN memory per node that grants 8 executors?",
        vary: "yarn.nodemanager.resource.memory-mb",
        most: false,
        goal: Goal::AtLeast("executors_granted", "8"),
    },
    fitting("What is the smallest server that holds all this?", "host_memory", false),
    fitting("How few nodes will do?", "nodes", false),
    fitting("How many executors can a build have?", "build.spark.executor.instances", true),
    fitting("How large can an executor's heap be?", "build.spark.executor.memory", true),
    fitting("How many builds fit at once?", "builds", true),
    fitting(
        "How many executors can Sparder have beside the builds?",
        "sparder.spark.executor.instances",
        true,
    ),
    fitting("What share of the cluster must the queue be guaranteed?", "queue_share", false),
];
