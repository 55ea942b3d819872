"""From lines to weeks: `marks` finds weeks and days, `entries` cuts files at them, `calendar` numbers the rest."""
