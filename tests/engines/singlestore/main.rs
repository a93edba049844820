//! Tests of the singlestore sheet.
