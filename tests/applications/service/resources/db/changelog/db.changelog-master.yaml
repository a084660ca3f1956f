databaseChangeLog:
  - includeAll:
      path: db/service/
  - includeAll:
      path: db/library/
