apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: snakepath
  labels:
    app.kubernetes.io/name: snakepath
spec:
  maxUnavailable: 1
  # A pod that is not ready serves nobody, so it need not hold up a node's drain.
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      app.kubernetes.io/name: snakepath
