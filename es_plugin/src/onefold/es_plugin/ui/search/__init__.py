"""What a searcher uses: the results page, the widget and feeds. A public server has only these and the API."""
