"""Sphinx's settings. The title is given on its command line."""

extensions = ["myst_parser"]
include_patterns = ["*.md", "lessons/*.md", "manual/*.md"]
smartquotes = False  # they would turn --option into a dash
myst_enable_extensions = ["html_image", "strikethrough"]
myst_heading_anchors = 4
suppress_warnings = ["myst.header", "myst.strikethrough", "misc.highlighting_failure"]
highlight_language = "text"
pygments_style = "a11y-high-contrast-light"
pygments_dark_style = "a11y-high-contrast-dark"

html_theme = "furo"
html_theme_options: dict[str, object] = {"top_of_page_buttons": []}
html_static_path = ["static", "../../../pages/formulas.css"]
html_css_files = ["formulas.css", "reading.css"]
html_js_files = [("reading.js", {"defer": "defer"})]
html_copy_source = False
html_show_copyright = False
html_use_index = False
