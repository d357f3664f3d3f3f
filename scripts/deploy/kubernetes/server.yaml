apiVersion: apps/v1
kind: Deployment
metadata:
  name: botarena-server
spec:
  replicas: 2
  strategy:
    rollingUpdate: {maxSurge: 1, maxUnavailable: 0}
  selector:
    matchLabels: {app.kubernetes.io/name: botarena, app.kubernetes.io/component: server}
  template:
    metadata:
      labels: {app.kubernetes.io/name: botarena, app.kubernetes.io/component: server}
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      terminationGracePeriodSeconds: 60
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {app.kubernetes.io/name: botarena, app.kubernetes.io/component: server}
      containers:
        - name: server
          image: botarena
          # TLS ends at the ingress.
          command: [arena-server, --config, /etc/botarena/arena.toml, --workers, "0",
                    --listen, "0.0.0.0:7420", --http, "0.0.0.0:7421", --plaintext]
          env:
            - name: PGPASSWORD
              valueFrom: {secretKeyRef: {name: botarena, key: db-password}}
            - name: ARENA_ADMIN_TOKEN
              valueFrom: {secretKeyRef: {name: botarena, key: admin-token}}
            - name: ARENA_WORKER_TOKEN
              valueFrom: {secretKeyRef: {name: botarena, key: worker-token}}
          ports:
            - {name: grpc, containerPort: 7420}
            - {name: http, containerPort: 7421}
          # There is no limit on the processor, since a throttled server stalls its matches.
          resources:
            requests: {cpu: "1", memory: 1Gi}
            limits: {memory: 4Gi}
          # The first start may have to migrate the database, or build an own game.
          startupProbe:
            tcpSocket: {port: http}
            periodSeconds: 2
            failureThreshold: 300
          readinessProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 5
            timeoutSeconds: 5
          # Not /healthz, since a restart while the database is away would lose the results that wait for it.
          livenessProbe:
            tcpSocket: {port: http}
            timeoutSeconds: 5
            failureThreshold: 6
          lifecycle:
            # The service and the ingress need a moment to stop sending new clients.
            preStop: {sleep: {seconds: 5}}
          securityContext:
            runAsNonRoot: true
            runAsUser: 742
            runAsGroup: 742
            allowPrivilegeEscalation: false
            capabilities: {drop: [ALL]}
            readOnlyRootFilesystem: true
            seccompProfile: {type: RuntimeDefault}
          volumeMounts:
            # The whole folder, since a file that is mounted by subPath never changes.
            - {name: config, mountPath: /etc/botarena, readOnly: true}
            - {name: home, mountPath: /var/lib/botarena}
            - {name: scratch, mountPath: /tmp}
      volumes:
        - {name: config, configMap: {name: botarena-config}}
        - {name: home, emptyDir: {}}
        - {name: scratch, emptyDir: {}}
---
apiVersion: v1
kind: Service
metadata:
  name: botarena-server
spec:
  selector: {app.kubernetes.io/name: botarena, app.kubernetes.io/component: server}
  ports:
    - {name: grpc, port: 7420, targetPort: grpc, appProtocol: kubernetes.io/h2c}
    - {name: http, port: 7421, targetPort: http, appProtocol: http}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: botarena-server
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app.kubernetes.io/name: botarena, app.kubernetes.io/component: server}
