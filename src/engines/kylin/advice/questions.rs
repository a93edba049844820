//! The questions that admins ask most.

use crate::advice::Question;

pub static QUESTIONS: &[Question] = &[
    Question::least(
        "What is the least YARN memory per node that grants 8 executors?",
        "yarn.nodemanager.resource.memory-mb",
    )
    .for_at_least("executors_granted", "8"),
    Question::least("What is the smallest server that holds all this?", "host_memory"),
    Question::least("How few nodes will do?", "nodes"),
    Question::most("How many executors can a build have?", "build.spark.executor.instances"),
    Question::most("How large can an executor's heap be?", "build.spark.executor.memory"),
    Question::most("How many builds fit at once?", "builds"),
    Question::most(
        "How many executors can Sparder have beside the builds?",
        "sparder.spark.executor.instances",
    ),
    Question::least("What share of the cluster must the queue be guaranteed?", "queue_share"),
];
