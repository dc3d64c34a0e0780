# A standing manager. It has no rights in Kubernetes. It needs a certificate for the name heddle-manager:
#   kubectl create secret generic heddle-tls --from-file=tls.crt --from-file=tls.key --from-file=ca.crt
apiVersion: v1
kind: Service
metadata:
  name: heddle-manager
spec:
  selector: { app.kubernetes.io/name: heddle, app.kubernetes.io/component: manager }
  ports:
    - { name: https, port: 8088 }
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: heddle-manager
spec:
  serviceName: heddle-manager
  replicas: 1
  selector:
    matchLabels: &labels { app.kubernetes.io/name: heddle, app.kubernetes.io/component: manager }
  template:
    metadata:
      labels: *labels
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      shareProcessNamespace: true
      securityContext:
        runAsNonRoot: true
        seccompProfile: { type: RuntimeDefault }
        fsGroup: 1000
        # Otherwise each start would open the administrator's token to the group, and the manager would replace it.
        fsGroupChangePolicy: OnRootMismatch
      containers:
        - name: manager
          image: heddle:0.1.0
          args:
            - manager
            - --host=0.0.0.0
            - --port=8088
            - --hostname=heddle-manager
            - --tls-cert=/etc/heddle/tls.crt
            - --tls-key=/etc/heddle/tls.key
          env:
            - { name: HEDDLE_STATE, value: /var/lib/heddle/state }
            - { name: HEDDLE_CA, value: /etc/heddle/ca.crt }
          readinessProbe:
            httpGet:
              scheme: HTTPS
              port: 8088
              path: /api/v1/health
              # The manager answers only to its own names.
              httpHeaders: [{ name: Host, value: heddle-manager }]
          resources:
            requests: { cpu: 500m, memory: 1Gi }
            limits: { memory: 1Gi }
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
          volumeMounts:
            - { name: state, mountPath: /var/lib/heddle }
            - { name: tls, mountPath: /etc/heddle }
            - { name: tmp, mountPath: /tmp }
      volumes:
        - name: tls
          secret: { secretName: heddle-tls }
        - name: tmp
          emptyDir: {}
  volumeClaimTemplates:
    - metadata:
        name: state
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: { storage: 2Gi }
