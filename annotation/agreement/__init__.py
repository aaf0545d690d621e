"""Agreement, reconciliation and gold."""
