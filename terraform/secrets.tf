# The policy is a secret only because that is how a function is given a file.
resource "google_secret_manager_secret" "policy" {
  count     = var.policy_file == null ? 0 : 1
  secret_id = local.name.policy_secret

  replication {
    user_managed {
      replicas {
        location = var.region
      }
    }
  }
  depends_on = [google_project_service.this]
}

resource "google_secret_manager_secret_version" "policy" {
  count       = var.policy_file == null ? 0 : 1
  secret      = google_secret_manager_secret.policy[0].id
  secret_data = local.policy_text
  # The serving revision still mounts the old version if the new one is refused.
  deletion_policy = "ABANDON"
}

resource "google_secret_manager_secret_iam_member" "policy" {
  for_each  = local.policy_users
  secret_id = google_secret_manager_secret.policy[0].secret_id
  role      = "roles/secretmanager.secretAccessor"
  member    = local.as_member[each.key]
}

# The key's secret is made by hand, so that the key is never in Terraform's state.
resource "google_secret_manager_secret_iam_member" "api_key" {
  for_each  = local.key_users
  secret_id = var.api_key_secret
  role      = "roles/secretmanager.secretAccessor"
  member    = local.as_member[each.key]
}
