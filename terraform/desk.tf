# Identity-Aware Proxy in front of the desk. While it is off the desk is closed,
# not open: only IAP may invoke it, and it refuses a request without IAP's assertion.

# A function has no field for IAP, and a deployment may reset its service.
resource "terraform_data" "iap" {
  provisioner "local-exec" {
    command = "gcloud beta run services update ${local.service.ExpenseDesk} --iap --project=${var.project_id} --region=${var.region} --quiet"
  }
  lifecycle {
    replace_triggered_by = [google_cloudfunctions2_function.this["ExpenseDesk"]]
  }
  depends_on = [google_cloud_run_v2_service_iam_binding.invokers]
}

resource "google_iap_web_cloud_run_service_iam_binding" "desk" {
  cloud_run_service_name = local.service.ExpenseDesk
  location               = var.region
  role                   = "roles/iap.httpsResourceAccessor"
  members                = local.desk_members
  depends_on             = [terraform_data.iap]

  lifecycle {
    precondition {
      condition     = local.policy != null
      error_message = "The policy_file is not one YAML mapping with distinct keys, so the people in it cannot be admitted."
    }
    precondition {
      condition     = length(local.desk_members) <= 1500
      error_message = "IAM takes 1,500 members, and the desk would have ${length(local.desk_members)}. Put a domain: in submitters, or a group: with admit_from_policy set to false."
    }
    precondition {
      condition     = length([for member in local.desk_members : member if can(regex("^(group|domain):", member))]) <= 250
      error_message = "IAM takes 250 groups and domains. Put fewer in submitters: a group can hold other groups."
    }
  }
}
