"""From lines to weeks: `dates` and `labels` read marks, `entries` cuts files at them, `calendar` numbers the rest."""
