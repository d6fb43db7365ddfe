"""The coach, the drills and what they remember. Browser and terminal only show what is here."""
