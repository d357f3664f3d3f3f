apiVersion: apps/v1
kind: Deployment
metadata:
  name: botarena-worker
spec:
  # The autoscaler sets the replicas. An update asks for no spare core.
  strategy:
    rollingUpdate: {maxSurge: 0, maxUnavailable: 25%}
  selector:
    matchLabels: {app.kubernetes.io/name: botarena, app.kubernetes.io/component: worker}
  template:
    metadata:
      labels: {app.kubernetes.io/name: botarena, app.kubernetes.io/component: worker}
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      # Kubernetes allows an unmasked /proc only in a user namespace.
      hostUsers: false
      # The pod's own first process then reaps what a killed sandbox leaves.
      shareProcessNamespace: true
      # At SIGTERM a worker takes no new job, and finishes the one in hand.
      terminationGracePeriodSeconds: 180
      initContainers:
        # The kubelet makes the node's folder for root alone.
        - name: open-scratch
          image: botarena
          command: [chmod, "1777", /scratch]
          resources:
            limits: {cpu: "1", memory: 64Mi}
          securityContext:
            runAsUser: 0
            allowPrivilegeEscalation: false
            capabilities: {drop: [ALL]}
            readOnlyRootFilesystem: true
            seccompProfile: {type: RuntimeDefault}
          volumeMounts:
            - {name: scratch, mountPath: /scratch}
      containers:
        - name: worker
          image: botarena
          command: [arena-server, worker, --server, "plain://botarena-server:7420", --workers, "1",
                    --health-file, /var/lib/botarena/connected]
          env:
            - name: ARENA_WORKER_TOKEN
              valueFrom: {secretKeyRef: {name: botarena, key: worker-token}}
          # With equal requests and limits, the kubelet's static CPU policy gives it a core of its own.
          # The memory is above a build's allowance, and that of three bots.
          resources:
            requests: {cpu: "1", memory: 3Gi}
            limits: {cpu: "1", memory: 3Gi}
          # There is no liveness probe, since a worker reconnects by itself, and exits if it cannot work.
          readinessProbe:
            exec: {command: [test, -e, /var/lib/botarena/connected]}
            periodSeconds: 5
            timeoutSeconds: 5
          securityContext:
            runAsNonRoot: true
            runAsUser: 742
            runAsGroup: 742
            allowPrivilegeEscalation: false
            capabilities: {drop: [ALL]}
            readOnlyRootFilesystem: true
            # The sandbox makes namespaces, and mounts a /proc of its own.
            seccompProfile: {type: Unconfined}
            appArmorProfile: {type: Unconfined}
            procMount: Unmasked
          volumeMounts:
            - {name: home, mountPath: /var/lib/botarena}
            - {name: scratch, mountPath: /tmp}
      volumes:
        - {name: home, emptyDir: {}}
        # Through this folder a node's workers agree on who has which core. Without it, and without
        # the static CPU policy, they would all take the same one.
        - {name: scratch, hostPath: {path: /var/lib/botarena-workers, type: DirectoryOrCreate}}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: botarena-worker
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: botarena-worker}
  minReplicas: 2
  maxReplicas: 32
  metrics:
    # Every server reports the whole backlog, so the metrics adapter must take max() of them.
    - type: External
      external:
        metric: {name: arena_jobs_waiting}
        target: {type: AverageValue, averageValue: "10"}
  behavior:
    scaleDown: {stabilizationWindowSeconds: 300}
