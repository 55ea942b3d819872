"""The page in the browser: a second front end, which shows and asks, and holds no rule."""
