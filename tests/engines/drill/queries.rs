//! Queries over the probe's three tables, each with the inputs that describe its default plan.

pub const QUERIES: &[(&str, &str)] = &[
    (
        "SELECT c.parent_id, o.amount, COUNT(*) n FROM orders o JOIN customers c ON o.parent_id = c.id GROUP BY c.parent_id, o.amount ORDER BY n DESC",
        "sorts=1&hash_aggregates=2&hash_joins=1",
    ),
    ("SELECT id, note FROM orders ORDER BY note", "sorts=1"),
    ("SELECT note, COUNT(*) n FROM orders GROUP BY note", "hash_aggregates=2"),
    (
        "SELECT o.id, c.note FROM orders o JOIN customers c ON o.parent_id = c.id",
        "hash_joins=1&join_right_rows=250000",
    ),
    (
        "SELECT r.note, COUNT(DISTINCT o.id) n FROM orders o JOIN customers c ON o.parent_id = c.id JOIN regions r ON c.parent_id = r.id GROUP BY r.note ORDER BY n",
        "sorts=1&hash_aggregates=4&hash_joins=2",
    ),
    ("SELECT id FROM orders ORDER BY note LIMIT 10", ""),
    ("SELECT id, RANK() OVER (PARTITION BY parent_id ORDER BY amount) r FROM orders", "sorts=1"),
    ("SELECT id FROM orders EXCEPT SELECT id FROM customers", "sorts=1&set_operations=1"),
    (
        "SELECT parent_id, COUNT(*) n FROM regions GROUP BY parent_id ORDER BY n",
        "sorts=1&hash_aggregates=1",
    ),
    ("SELECT SUM(amount) s FROM orders", "ungrouped_aggregate=true"),
    (
        "SELECT o.id, c.note FROM orders o FULL JOIN customers c ON o.parent_id = c.id",
        "hash_joins=1&full_join=true",
    ),
    (
        "SELECT o.id, c.note FROM orders o RIGHT JOIN customers c ON o.parent_id = c.id",
        "hash_joins=1&right_join=true",
    ),
    (
        "SELECT c.id FROM customers c JOIN regions r ON c.amount < r.amount",
        "inequality_join=true&join_right_rows=25",
    ),
    (
        "SELECT MAX(r) m FROM (SELECT ROW_NUMBER() OVER (ORDER BY note) r FROM orders)",
        "sorts=1&ungrouped_aggregate=true",
    ),
    (
        "SELECT MAX(n) m FROM (SELECT note, COUNT(*) n FROM orders GROUP BY note)",
        "hash_aggregates=2&ungrouped_aggregate=true",
    ),
    (
        "SELECT COUNT(a.note) n, COUNT(b.note) m FROM orders a JOIN orders b ON a.id = b.id",
        "hash_joins=1&ungrouped_aggregate=true",
    ),
];
