<?xml version="1.0"?>
<allocations>
  <queueMaxAMShareDefault>0.3</queueMaxAMShareDefault>
  <queue name="root">
    <queue name="etl">
      <weight>3</weight>
      <maxAMShare>0.1</maxAMShare>
    </queue>
    <queue name="analytics">
      <maxResources>60% memory, 50% cpu</maxResources>
      <queue name="adhoc"/>
      <queue name="default">
        <weight>3.0</weight>
      </queue>
    </queue>
  </queue>
</allocations>
