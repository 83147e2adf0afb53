"""Estimated odds: very many rounds, played at random."""
