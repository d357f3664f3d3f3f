# A worker reaches the servers' gRPC port and the cluster's DNS, and nothing reaches it.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: botarena-worker
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/name: botarena, app.kubernetes.io/component: worker}
  policyTypes: [Ingress, Egress]
  egress:
    - to:
        - podSelector:
            matchLabels: {app.kubernetes.io/name: botarena, app.kubernetes.io/component: server}
      ports: [{port: 7420}]
    - to:
        - namespaceSelector:
            matchLabels: {kubernetes.io/metadata.name: kube-system}
      ports: [{port: 53, protocol: UDP}, {port: 53, protocol: TCP}]
---
# A server is reached by the workers, and from the namespaces that you label. It reaches only
# PostgreSQL's port and DNS.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: botarena-server
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/name: botarena, app.kubernetes.io/component: server}
  policyTypes: [Ingress, Egress]
  ingress:
    - from:
        - podSelector:
            matchLabels: {app.kubernetes.io/name: botarena, app.kubernetes.io/component: worker}
      ports: [{port: 7420}]
    - from:
        - namespaceSelector:
            matchLabels: {botarena-access: "true"}
      ports: [{port: 7420}, {port: 7421}]
  egress:
    - ports: [{port: 5432}, {port: 53, protocol: UDP}, {port: 53, protocol: TCP}]
