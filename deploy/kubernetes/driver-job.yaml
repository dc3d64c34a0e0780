# A driver as a Job, whose executors are pods of the same image. It needs rbac.yaml, and the template:
#   kubectl create configmap heddle-executor-template --from-file=executor-template.yaml
apiVersion: batch/v1
kind: Job
metadata:
  name: word-count
spec:
  backoffLimit: 0
  # The driver's pod owns the job's secret and executors, so this also removes what a killed driver left.
  ttlSecondsAfterFinished: 600
  template:
    spec:
      serviceAccountName: heddle-driver
      restartPolicy: Never
      # So that Node is not process 1, which ignores the signals that it does not handle.
      shareProcessNamespace: true
      securityContext:
        runAsNonRoot: true
        seccompProfile: { type: RuntimeDefault }
      containers:
        - name: driver
          image: heddle:0.1.0
          args:
            - run
            - /opt/heddle/examples/word-count.ts
            - --cluster=kubernetes
            - --executors=2
            - --pod-template=/etc/heddle/executor-template.yaml
            - --
            - /opt/heddle/LICENSE
          env:
            # By this the driver finds its own address, its image and the owner for what it creates.
            - name: HEDDLE_POD_NAME
              valueFrom: { fieldRef: { fieldPath: metadata.name } }
          resources:
            requests: { cpu: 500m, memory: 1Gi }
            limits: { memory: 1Gi }
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
          volumeMounts:
            - { name: template, mountPath: /etc/heddle }
            - { name: tmp, mountPath: /tmp }
      volumes:
        - name: template
          configMap: { name: heddle-executor-template }
        - name: tmp
          emptyDir: {}
