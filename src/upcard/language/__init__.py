"""What the program says, in English, Norwegian and Chinese. The translations are model-written."""
