"""Ways of judging an answer, each shared by several exercises."""
