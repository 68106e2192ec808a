"""The pages that are shown in a browser: the campaign report and the table screen."""
