//! Tests of the kylin sheet.
