# The annotations are ingress-nginx's. docs/proxy.md says what any other controller must do.
# Both ports choose a server by the client's address, since practice in a browser is tied to one.
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: botarena-site
  annotations:
    nginx.ingress.kubernetes.io/upstream-hash-by: $remote_addr
    nginx.ingress.kubernetes.io/proxy-body-size: 33m
    nginx.ingress.kubernetes.io/proxy-buffering: "off"
    nginx.ingress.kubernetes.io/proxy-request-buffering: "off"
spec:
  tls:
    - {hosts: [arena.example.org], secretName: botarena-tls}
  rules:
    - host: arena.example.org
      http:
        paths:
          - path: /
            pathType: Prefix
            backend: {service: {name: botarena-server, port: {name: http}}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: botarena-grpc
  annotations:
    nginx.ingress.kubernetes.io/upstream-hash-by: $remote_addr
    nginx.ingress.kubernetes.io/backend-protocol: GRPC
    # To nginx, all of a bot's moves are one body. The arena has limits of its own.
    nginx.ingress.kubernetes.io/proxy-body-size: "0"
    nginx.ingress.kubernetes.io/proxy-read-timeout: "86400"
    nginx.ingress.kubernetes.io/proxy-send-timeout: "3600"
spec:
  tls:
    - {hosts: [play.arena.example.org], secretName: botarena-tls}
  rules:
    - host: play.arena.example.org
      http:
        paths:
          - path: /
            pathType: Prefix
            backend: {service: {name: botarena-server, port: {name: grpc}}}
