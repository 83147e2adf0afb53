"""One engine for every rule set. It neither asks nor prints: it reports events."""
