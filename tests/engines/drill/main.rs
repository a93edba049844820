//! Tests of the drill sheet.
