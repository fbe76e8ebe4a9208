"""A stand-in for the browser, so that plain pytest can play the whole page. It has no layout, no CSS and no Pyodide."""
