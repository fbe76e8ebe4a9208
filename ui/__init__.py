"""The page. It draws what the engine says and turns gestures into commands; it holds no rule."""
