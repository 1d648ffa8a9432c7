"""The core of MLT Desk: parties, rules, files and paper. It never imports Qt."""
