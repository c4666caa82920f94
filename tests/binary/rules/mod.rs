//! Whole months and forecasts.
