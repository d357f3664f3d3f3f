# Gives the servers what the sandbox needs, since the referees of own games run in it.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
patches:
  - patch: |-
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: botarena-server
      spec:
        template:
          spec:
            hostUsers: false
            shareProcessNamespace: true
            containers:
              - name: server
                securityContext:
                  seccompProfile: {type: Unconfined}
                  appArmorProfile: {type: Unconfined}
                  procMount: Unmasked
