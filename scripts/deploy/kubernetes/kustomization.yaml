# Servers and workers for an overlay of your own to build on. See docs/kubernetes.md.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: botarena
resources:
  - namespace.yaml
  - server.yaml
  - worker.yaml
  - network-policy.yaml
  - ingress.yaml
configMapGenerator:
  - name: botarena-config
    files: [arena.toml]
    options:
      # With a hash in its name, every edit would replace the servers. `arena admin reload` need not.
      disableNameSuffixHash: true
