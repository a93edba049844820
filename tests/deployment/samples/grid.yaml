# Only a comment.
---
apiVersion: v1
kind: Secret
metadata: {name: keys}
stringData:
  JVM_OPTS: -Xmx99g -Dpassword=hunter2
  password: hunter2
---
apiVersion: v1
kind: ConfigMap
metadata: {name: sizes}
data:
  HEAP: 5g
---
apiVersion: v1
kind: ConfigMap
metadata: {name: files}
data:
  node.xml: |
    <beans xmlns="http://www.springframework.org/schema/beans">
      <bean class="org.apache.ignite.calcite.CalciteQueryEngineConfiguration">
        <property name="globalMemoryQuota" value="#{2L * 1024 * 1024 * 1024}"/>
      </bean>
    </beans>
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: hunter2-grid
spec:
  replicas: 4
  template:
    spec:
      initContainers:
        - name: prepare
          image: apacheignite/ignite:2.16.0
          resources: {limits: {memory: 64Mi}}
      containers:
        - name: metrics
          image: example.org/jmx-exporter:1.0
          env:
            - {name: JVM_OPTS, value: -Xmx64m}
          resources: {limits: {memory: 128Mi}}
        - name: hunter2
          image: hunter2.example.org:5000/apacheignite/ignite:2.16.0-jdk11
          envFrom:
            - configMapRef: {name: sizes}
          env:
            - name: PASSWORD
              valueFrom:
                secretKeyRef: {name: keys, key: password}
            - name: JVM_OPTS
              value: >-
                -Xms$(HEAP) -Xmx$(HEAP)
                -Dpassword=$(PASSWORD) -Dtoken=hunter2
          resources:
            requests: {memory: 10Gi}
            limits:
              memory: 12Gi
  volumeClaimTemplates:
    - spec:
        resources:
          requests: {storage: 100Gi}
