# A start for --pod-template. It meets the "restricted" Pod Security Standard.
apiVersion: v1
kind: Pod
spec:
  securityContext:
    runAsNonRoot: true
    seccompProfile: { type: RuntimeDefault }
  containers:
    - name: executor
      securityContext:
        allowPrivilegeEscalation: false
        readOnlyRootFilesystem: true
        capabilities: { drop: [ALL] }
      # Mount data at the path by which the driver knows it:
      # volumeMounts:
      #   - { name: data, mountPath: /data }
  volumes:
    # Shuffle and spill files, at /tmp.
    - name: scratch
      emptyDir: { sizeLimit: 20Gi }
    # - name: data
    #   persistentVolumeClaim: { claimName: data }
