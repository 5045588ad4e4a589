"""A frozen language model, whose activations are the features of thorough mode."""
