"""Rulesets and house rules, and how their hooks are composed and checked."""
