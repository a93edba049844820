//! Tests of the ignite sheet.
