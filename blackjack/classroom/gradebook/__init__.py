"""The record of a class: points, and the marks that the teacher gives."""
