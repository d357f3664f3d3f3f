apiVersion: v1
kind: Namespace
metadata:
  name: botarena
  labels:
    # Both stricter levels forbid what the sandbox needs.
    pod-security.kubernetes.io/enforce: privileged
