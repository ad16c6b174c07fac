openapi: 3.1.0
info:
  description: |-
    Keeps MySQL tables in sync with PostgreSQL, MySQL, ClickHouse, Iceberg, Kafka or files, with nothing but a `SELECT` grant.

    Create two connections, then a sync, then read its lag. Bodies are JSON or YAML, of at most 64 KiB. An unknown field is refused. Offsets are always strings.
  title: Tidemark
  version: "1"
servers:
- url: /
security:
- token: []
- session: []
- {}
tags:
- description: Named databases and the accounts to use there.
  name: Connections
- description: "What happened to a sync, and why."
  name: Events
- description: Going on from a sync with Flink CDC.
  name: Hand-off
- description: How far syncs are behind.
  name: Lag
- description: "Signing in, for people. Programs send a bearer token."
  name: Session
- description: The whole installation at a glance.
  name: Status
- description: What is synced where. A sync's name may stand for its id.
  name: Syncs
- description: "Whether a target is right, and mending it."
  name: Verifications
paths:
  /connections:
    get:
      operationId: listConnections
      responses:
        "200":
          content:
            application/json:
              schema:
                type: array
                items:
                  $ref: "#/components/schemas/Connection"
          description: OK
        default:
          $ref: "#/components/responses/Problem"
      summary: List the connections
      tags:
      - Connections
    post:
      description: "Logs in first, and stores nothing if that fails."
      operationId: createConnection
      requestBody:
        content:
          application/json:
            examples:
              source:
                description: source
                value:
                  name: shop
                  url: jdbc:mysql://127.0.0.1:3306/shop
                  username: reader
                  password: reader-password
              target:
                description: target
                value:
                  name: warehouse
                  url: jdbc:postgresql://127.0.0.1:5432/warehouse
                  username: writer
                  password: writer-password
            schema:
              $ref: "#/components/schemas/ConnectionRequest"
          application/yaml:
            schema:
              $ref: "#/components/schemas/ConnectionRequest"
        required: true
      responses:
        "201":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Connection"
          description: Created
        default:
          $ref: "#/components/responses/Problem"
      summary: Create a connection
      tags:
      - Connections
  /connections/{name}:
    delete:
      operationId: deleteConnection
      parameters:
      - description: The connection's name.
        example: shop
        in: path
        name: name
        required: true
        schema:
          type: string
      responses:
        "204":
          description: No Content
        default:
          $ref: "#/components/responses/Problem"
      summary: Remove a connection that no sync uses
      tags:
      - Connections
    get:
      operationId: getConnection
      parameters:
      - description: The connection's name.
        example: shop
        in: path
        name: name
        required: true
        schema:
          type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Connection"
          description: OK
        default:
          $ref: "#/components/responses/Problem"
      summary: Show a connection
      tags:
      - Connections
    patch:
      operationId: patchConnection
      parameters:
      - description: The connection's name.
        example: shop
        in: path
        name: name
        required: true
        schema:
          type: string
      requestBody:
        content:
          application/merge-patch+json:
            example:
              password: reader-password
            schema:
              type: object
          application/yaml:
            schema:
              type: object
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Connection"
          description: OK
        default:
          $ref: "#/components/responses/Problem"
      summary: Change some of a connection's fields
      tags:
      - Connections
    put:
      description: Logs in first. The syncs that use the connection go on from their
        positions with it.
      operationId: replaceConnection
      parameters:
      - description: The connection's name.
        example: shop
        in: path
        name: name
        required: true
        schema:
          type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/ConnectionRequest"
          application/yaml:
            schema:
              $ref: "#/components/schemas/ConnectionRequest"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Connection"
          description: Changed
        "201":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Connection"
          description: Created
        default:
          $ref: "#/components/responses/Problem"
      summary: "Create a connection, or replace its URL and account"
      tags:
      - Connections
  /connections/{name}/diff:
    post:
      description: "Changes nothing, and shows no secret."
      operationId: diffConnection
      parameters:
      - description: The connection's name.
        example: shop
        in: path
        name: name
        required: true
        schema:
          type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/ConnectionRequest"
          application/yaml:
            schema:
              $ref: "#/components/schemas/ConnectionRequest"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Diff"
          description: OK
        default:
          $ref: "#/components/responses/Problem"
      summary: Show what `PUT` would change of a connection
      tags:
      - Connections
  /connections/{name}/tables:
    get:
      operationId: listTables
      parameters:
      - description: The connection's name.
        example: shop
        in: path
        name: name
        required: true
        schema:
          type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                type: array
                items:
                  $ref: "#/components/schemas/SourceTable"
          description: OK
        default:
          $ref: "#/components/responses/Problem"
      summary: "List a source's tables and views, each with a suggested key and offset\
        \ column"
      tags:
      - Connections
  /connections/{name}/test:
    post:
      description: Answers 422 with the cause if that fails.
      operationId: testConnection
      parameters:
      - description: The connection's name.
        example: shop
        in: path
        name: name
        required: true
        schema:
          type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/ConnectionCheck"
          description: OK
        default:
          $ref: "#/components/responses/Problem"
      summary: Log in with a connection
      tags:
      - Connections
  /session:
    delete:
      operationId: signOut
      responses:
        "204":
          description: No Content
        default:
          $ref: "#/components/responses/Problem"
      summary: Sign out
      tags:
      - Session
    get:
      operationId: getSession
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Session"
          description: OK
        default:
          $ref: "#/components/responses/Problem"
      summary: Tell who the caller is and what it may do
      tags:
      - Session
    post:
      description: Sets a cookie that lasts until it has been idle for 12 hours.
      operationId: signIn
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/Login"
          application/yaml:
            schema:
              $ref: "#/components/schemas/Login"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Session"
          description: OK
        default:
          $ref: "#/components/responses/Problem"
      summary: Sign in
      tags:
      - Session
  /status:
    get:
      operationId: getStatus
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Status"
          description: OK
        default:
          $ref: "#/components/responses/Problem"
      summary: Show the cluster and every sync's state and lag
      tags:
      - Status
  /syncs:
    get:
      operationId: listSyncs
      responses:
        "200":
          content:
            application/json:
              schema:
                type: array
                items:
                  $ref: "#/components/schemas/Sync"
          description: OK
        default:
          $ref: "#/components/responses/Problem"
      summary: List the syncs
      tags:
      - Syncs
    post:
      description: Checks both databases first. The answer shows every choice that
        was made.
      operationId: createSync
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/SyncRequest"
          application/yaml:
            schema:
              $ref: "#/components/schemas/SyncRequest"
        required: true
      responses:
        "201":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Sync"
          description: Created
        default:
          $ref: "#/components/responses/Problem"
      summary: Register a sync and start it
      tags:
      - Syncs
  /syncs/preview:
    post:
      description: "Makes the checks of `POST /syncs`, and changes nothing."
      operationId: previewSync
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/SyncRequest"
          application/yaml:
            schema:
              $ref: "#/components/schemas/SyncRequest"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Preview"
          description: OK
        default:
          $ref: "#/components/responses/Problem"
      summary: Check a sync without creating it
      tags:
      - Syncs
  /syncs/{id}:
    delete:
      description: The target's rows stay.
      operationId: deleteSync
      parameters:
      - description: The sync's id or name.
        example: orders
        in: path
        name: id
        required: true
        schema:
          type: string
      responses:
        "204":
          description: No Content
        default:
          $ref: "#/components/responses/Problem"
      summary: Stop a sync and forget it
      tags:
      - Syncs
    get:
      operationId: getSync
      parameters:
      - description: The sync's id or name.
        example: orders
        in: path
        name: id
        required: true
        schema:
          type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Sync"
          description: OK
        default:
          $ref: "#/components/responses/Problem"
      summary: Show a sync
      tags:
      - Syncs
    patch:
      description: "A merge patch: `null` brings a field's default back. `{}` checks\
        \ the databases again."
      operationId: patchSync
      parameters:
      - description: The sync's id or name.
        example: orders
        in: path
        name: id
        required: true
        schema:
          type: string
      - description: "Forget the position and begin again at `source.startFrom`. A\
          \ change of table, key or offset needs this."
        in: query
        name: reload
        required: false
        schema:
          type: boolean
          default: false
      requestBody:
        content:
          application/merge-patch+json:
            example:
              parallelism: 4
            schema:
              type: object
          application/yaml:
            schema:
              type: object
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Sync"
          description: OK
        default:
          $ref: "#/components/responses/Problem"
      summary: Change some fields
      tags:
      - Syncs
    put:
      description: "Creates the sync if there is none of this name. A field that is\
        \ left out takes its default, but `deletes` stays as it is. The answer of\
        \ `GET` may be sent back: what it only reports, such as `state`, sets nothing."
      operationId: applySync
      parameters:
      - description: The sync's id or name.
        example: orders
        in: path
        name: id
        required: true
        schema:
          type: string
      - description: "Forget the position and begin again at `source.startFrom`. A\
          \ change of table, key or offset needs this."
        in: query
        name: reload
        required: false
        schema:
          type: boolean
          default: false
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/SyncRequest"
          application/yaml:
            schema:
              $ref: "#/components/schemas/SyncRequest"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Sync"
          description: Changed
        "201":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Sync"
          description: Created
        default:
          $ref: "#/components/responses/Problem"
      summary: Apply a whole definition
      tags:
      - Syncs
  /syncs/{id}/catch-up:
    post:
      description: "Compares and repairs at full speed, whatever the budget and the\
        \ intervals say."
      operationId: catchUp
      parameters:
      - description: The sync's id or name.
        example: orders
        in: path
        name: id
        required: true
        schema:
          type: string
      responses:
        "202":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/CatchUp"
          description: Accepted
        default:
          $ref: "#/components/responses/Problem"
      summary: Make the target equal as of now
      tags:
      - Verifications
  /syncs/{id}/definition:
    get:
      description: "Without defaults, and without what was chosen for it."
      operationId: getDefinition
      parameters:
      - description: The sync's id or name.
        example: orders
        in: path
        name: id
        required: true
        schema:
          type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/SyncRequest"
          description: OK
        default:
          $ref: "#/components/responses/Problem"
      summary: Show a sync as it was asked for
      tags:
      - Syncs
  /syncs/{id}/deletes/confirm:
    post:
      description: "Removes the rows that are held at this moment, and no others.\
        \ Then it repairs the target."
      operationId: confirmDeletes
      parameters:
      - description: The sync's id or name.
        example: orders
        in: path
        name: id
        required: true
        schema:
          type: string
      responses:
        "202":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Verification"
          description: Accepted
        default:
          $ref: "#/components/responses/Problem"
      summary: Confirm deletes that were held back
      tags:
      - Verifications
  /syncs/{id}/diff:
    post:
      description: Changes nothing.
      operationId: diffSync
      parameters:
      - description: The sync's id or name.
        example: orders
        in: path
        name: id
        required: true
        schema:
          type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/SyncRequest"
          application/yaml:
            schema:
              $ref: "#/components/schemas/SyncRequest"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Diff"
          description: OK
        default:
          $ref: "#/components/responses/Problem"
      summary: Show what `PUT` would change of a sync
      tags:
      - Syncs
  /syncs/{id}/events:
    get:
      description: The newest comes first.
      operationId: listEvents
      parameters:
      - description: The sync's id or name.
        example: orders
        in: path
        name: id
        required: true
        schema:
          type: string
      - description: "At most 1000, which is all that are kept."
        in: query
        name: limit
        required: false
        schema:
          type: integer
          format: int32
          default: 100
      responses:
        "200":
          content:
            application/json:
              schema:
                type: array
                items:
                  $ref: "#/components/schemas/Event"
          description: OK
        default:
          $ref: "#/components/responses/Problem"
      summary: List a sync's events
      tags:
      - Events
  /syncs/{id}/handoff:
    get:
      description: Asks the source whether its log still reaches back to the position.
      operationId: getHandoff
      parameters:
      - description: The sync's id or name.
        example: orders
        in: path
        name: id
        required: true
        schema:
          type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Handoff"
          description: OK
        default:
          $ref: "#/components/responses/Problem"
      summary: Show from where Flink CDC can take over
      tags:
      - Hand-off
  /syncs/{id}/lag:
    get:
      description: "From its job or, while that cannot report, from the source and\
        \ the saved position."
      operationId: getLag
      parameters:
      - description: The sync's id or name.
        example: orders
        in: path
        name: id
        required: true
        schema:
          type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Lag"
          description: OK
        default:
          $ref: "#/components/responses/Problem"
      summary: Show how far a sync is behind
      tags:
      - Lag
  /syncs/{id}/lag/history:
    get:
      description: The oldest point comes first.
      operationId: getLagHistory
      parameters:
      - description: The sync's id or name.
        example: orders
        in: path
        name: id
        required: true
        schema:
          type: string
      - description: "How far back, from `1m` to `24h`."
        in: query
        name: window
        required: false
        schema:
          type: string
          default: 24h
      responses:
        "200":
          content:
            application/json:
              schema:
                type: array
                items:
                  $ref: "#/components/schemas/LagPoint"
          description: OK
        default:
          $ref: "#/components/responses/Problem"
      summary: Show a sync's lag over time
      tags:
      - Lag
  /syncs/{id}/offset:
    put:
      description: "Replaces the whole position, an unfinished load included. A paused\
        \ sync stays paused."
      operationId: setOffset
      parameters:
      - description: The sync's id or name.
        example: orders
        in: path
        name: id
        required: true
        schema:
          type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/OffsetRequest"
          application/yaml:
            schema:
              $ref: "#/components/schemas/OffsetRequest"
        required: true
      responses:
        "202":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Sync"
          description: Accepted
        default:
          $ref: "#/components/responses/Problem"
      summary: "Rewind, skip ahead or load again"
      tags:
      - Syncs
  /syncs/{id}/pause:
    post:
      operationId: pauseSync
      parameters:
      - description: The sync's id or name.
        example: orders
        in: path
        name: id
        required: true
        schema:
          type: string
      responses:
        "202":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Sync"
          description: Accepted
        default:
          $ref: "#/components/responses/Problem"
      summary: Stop a sync and keep its position
      tags:
      - Syncs
  /syncs/{id}/preview:
    post:
      description: "Takes the body of `PATCH`, and changes nothing."
      operationId: previewChange
      parameters:
      - description: The sync's id or name.
        example: orders
        in: path
        name: id
        required: true
        schema:
          type: string
      requestBody:
        content:
          application/merge-patch+json:
            schema:
              type: object
          application/yaml:
            schema:
              type: object
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/ChangePreview"
          description: OK
        default:
          $ref: "#/components/responses/Problem"
      summary: Show what a change would do to the target's rows
      tags:
      - Syncs
  /syncs/{id}/resume:
    post:
      operationId: resumeSync
      parameters:
      - description: The sync's id or name.
        example: orders
        in: path
        name: id
        required: true
        schema:
          type: string
      responses:
        "202":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Sync"
          description: Accepted
        default:
          $ref: "#/components/responses/Problem"
      summary: Let a paused or failed sync go on from its position
      tags:
      - Syncs
  /syncs/{id}/schema:
    get:
      operationId: getSchema
      parameters:
      - description: The sync's id or name.
        example: orders
        in: path
        name: id
        required: true
        schema:
          type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/SyncSchema"
          description: OK
        default:
          $ref: "#/components/responses/Problem"
      summary: Show a sync's columns and their types in the target
      tags:
      - Syncs
  /syncs/{id}/verifications:
    get:
      description: The newest comes first. 20 of each cause are kept.
      operationId: listVerifications
      parameters:
      - description: The sync's id or name.
        example: orders
        in: path
        name: id
        required: true
        schema:
          type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                type: array
                items:
                  $ref: "#/components/schemas/Verification"
          description: OK
        default:
          $ref: "#/components/responses/Problem"
      summary: List a sync's verifications
      tags:
      - Verifications
    post:
      description: Both may be written to meanwhile.
      operationId: startVerification
      parameters:
      - description: The sync's id or name.
        example: orders
        in: path
        name: id
        required: true
        schema:
          type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/VerificationRequest"
          application/yaml:
            schema:
              $ref: "#/components/schemas/VerificationRequest"
        required: true
      responses:
        "202":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Verification"
          description: Accepted
        default:
          $ref: "#/components/responses/Problem"
      summary: Compare source and target
      tags:
      - Verifications
  /syncs/{id}/verifications/{verificationId}:
    get:
      operationId: getVerification
      parameters:
      - description: The sync's id or name.
        example: orders
        in: path
        name: id
        required: true
        schema:
          type: string
      - in: path
        name: verificationId
        required: true
        schema:
          type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Verification"
          description: OK
        default:
          $ref: "#/components/responses/Problem"
      summary: Show a verification
      tags:
      - Verifications
  /syncs/{id}/verifications/{verificationId}/cancel:
    post:
      description: What it has mended stays. One that has ended stays as it is.
      operationId: cancelVerification
      parameters:
      - description: The sync's id or name.
        example: orders
        in: path
        name: id
        required: true
        schema:
          type: string
      - in: path
        name: verificationId
        required: true
        schema:
          type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Verification"
          description: OK
        default:
          $ref: "#/components/responses/Problem"
      summary: Cancel a verification
      tags:
      - Verifications
components:
  responses:
    Problem:
      content:
        application/problem+json:
          schema:
            $ref: "#/components/schemas/Problem"
      description: "400: the request is wrong. 401, 403: not allowed. 404: no such\
        \ thing. 409: it conflicts with what exists. 422: the databases cannot serve\
        \ it."
  schemas:
    CatchUp:
      type: object
      properties:
        equalAsOf:
          type: string
          format: date-time
          description: "Once `equalAsOf` in the sync's lag is this or later, the target\
            \ has caught up."
      required:
      - equalAsOf
    ChangePreview:
      type: object
      description: What a change of a sync would do to the rows in its target.
      properties:
        needsReload:
          type: boolean
          description: Whether the change is refused without `?reload=true`.
        tables:
          type: array
          description: Every table to which it does anything.
          items:
            $ref: "#/components/schemas/TableEffect"
      required:
      - needsReload
      - tables
    ClusterStatus:
      type: object
      description: The Flink cluster. Its counts are null while it is not reachable.
      properties:
        embedded:
          type: boolean
        error:
          type:
          - string
          - "null"
        freeSlots:
          type:
          - integer
          - "null"
          format: int32
        reachable:
          type: boolean
        slots:
          type:
          - integer
          - "null"
          format: int32
        taskManagers:
          type:
          - integer
          - "null"
          format: int32
        url:
          type: string
      required:
      - embedded
      - reachable
      - url
    ColumnMapping:
      type: object
      properties:
        looksSecret:
          type: boolean
          description: "Whether it is copied in clear, although its name is that of\
            \ a secret."
        masked:
          type: boolean
        name:
          type: string
          example: id
        nullable:
          type: boolean
        sourceType:
          type: string
          example: bigint unsigned
        targetName:
          type: string
          example: id
        targetType:
          type:
          - string
          - "null"
          example: numeric(20)
      required:
      - looksSecret
      - masked
      - name
      - nullable
      - sourceType
      - targetName
    Connection:
      type: object
      properties:
        canBeSource:
          type: boolean
          description: "False for files, ClickHouse, Doris and Iceberg."
        canBeTarget:
          type: boolean
          description: False for a database with an added driver.
        maxConnections:
          type:
          - integer
          - "null"
          format: int32
          description: Null for no limit.
        name:
          type: string
          example: shop
        passwordFrom:
          type:
          - string
          - "null"
          description: Null unless the password is taken from a file or a variable.
        ssh:
          description: Null if the server is reached directly.
          oneOf:
          - $ref: "#/components/schemas/Ssh"
          - type: "null"
        tls:
          description: Null for files and for added drivers.
          oneOf:
          - $ref: "#/components/schemas/Tls"
          - type: "null"
        url:
          type: string
          example: jdbc:mysql://127.0.0.1:3306/shop
        usedBy:
          type: array
          description: The names of the syncs that use it.
          items:
            type: string
        username:
          type: string
          example: reader
      required:
      - canBeSource
      - canBeTarget
      - name
      - url
      - usedBy
      - username
    ConnectionCheck:
      type: object
      properties:
        millis:
          type: integer
          format: int64
          description: How long logging in took.
          example: 25
        product:
          type: string
          example: MySQL
        version:
          type: string
          example: 8.4.2
      required:
      - millis
      - product
      - version
    ConnectionRequest:
      type: object
      properties:
        maxConnections:
          type:
          - integer
          - "null"
          format: int32
          description: "The most connections that its syncs may hold open together:\
            \ 1 to 100000. By default no limit."
        name:
          type: string
          description: "Up to 100 letters, digits, `_`, `-` and `.`. Letter case is\
            \ ignored."
          example: shop
        password:
          type:
          - string
          - "null"
          format: password
          description: "Never shown again. A change may leave it out if the server\
            \ and the username stay, and TLS gets no weaker."
          example: reader-password
        passwordFrom:
          type:
          - string
          - "null"
          description: "In place of `password`: `file:` and a path, or `env:` and\
            \ a variable of the service, as far as `tidemark.passwords` allows. Its\
            \ syncs follow a change of it."
        ssh:
          oneOf:
          - $ref: "#/components/schemas/SshRequest"
          - type: "null"
        tls:
          oneOf:
          - $ref: "#/components/schemas/TlsRequest"
          - type: "null"
        url:
          type: string
          description: "Starts with `jdbc:mysql:`, `jdbc:mariadb:`, `jdbc:postgresql:`,\
            \ `jdbc:clickhouse:` or `jdbc:doris:`, and names a database. Or a URL\
            \ of an added driver, `kafka://host:9092`, `iceberg:file:folder`, `iceberg:https://host/path`,\
            \ `file:folder` or `s3://bucket/prefix`."
          example: jdbc:mysql://127.0.0.1:3306/shop
        username:
          type:
          - string
          - "null"
          description: "Required for a database, where a source needs only `SELECT`."
          example: reader
      required:
      - name
      - url
    Diff:
      type: object
      description: What a `PUT` of the same body would do.
      properties:
        action:
          type: string
          enum:
          - CREATE
          - CHANGE
          - NONE
        changes:
          type: array
          description: Empty unless the action is `CHANGE`.
          items:
            $ref: "#/components/schemas/FieldChange"
        reloadBecause:
          type:
          - string
          - "null"
          description: "Why a sync would need `reload=true`, as far as its databases\
            \ tell now."
      required:
      - action
      - changes
    DifferingRow:
      type: object
      properties:
        columns:
          type: array
          description: The columns that differ in a changed row.
          items:
            type: string
        key:
          type: object
          additionalProperties:
            type: string
          description: Each key column's value as text. A viewer gets none.
        kind:
          type: string
          enum:
          - MISSING
          - CHANGED
          - EXTRA
          - OVERLAPPING
        tables:
          type: array
          description: "In a sync of many tables, those that the row belongs to, as\
            \ far as that is known."
          items:
            type: string
      required:
      - columns
      - key
      - kind
      - tables
    Event:
      type: object
      description: Something that happened to a sync.
      properties:
        at:
          type: string
          format: date-time
        by:
          type:
          - string
          - "null"
          description: "The user or token whose request it follows from. Null if the\
            \ service acted by itself, or is open."
        code:
          type: string
          description: "The state that the sync came into, or what else happened."
          example: RECOVERING
        message:
          type: string
      required:
      - at
      - code
      - message
    Fault:
      type: object
      properties:
        code:
          type: string
        lasting:
          type: boolean
        mend:
          type: string
        message:
          type: string
      required:
      - code
      - lasting
      - mend
      - message
    FieldChange:
      type: object
      description: A value is null where none is given. Neither is shown for a secret.
      properties:
        field:
          type: string
          example: parallelism
        from:
          type:
          - string
          - "null"
          example: "2"
        to:
          type:
          - string
          - "null"
          example: "4"
      required:
      - field
    Handoff:
      type: object
      description: From where Flink CDC can replay the source's log onto the target
        without a gap.
      properties:
        ready:
          type: boolean
          description: Whether every server is `READY`.
        servers:
          type: array
          items:
            $ref: "#/components/schemas/ServerHandoff"
      required:
      - ready
      - servers
    Health:
      type: object
      description: "The service's verdict on a sync. The dashboard, Prometheus and\
        \ the webhook all show this one."
      properties:
        causes:
          type: array
          description: "The codes of the warnings that need a person, or `TARGET_DIFFERS`\
            \ after a verification."
          items:
            type: string
        reason:
          type: string
          description: One sentence for people. It holds no value of any row.
          example: It is healthy.
        status:
          type: string
          enum:
          - FAILED
          - BEHIND
          - DEGRADED
          - RECOVERING
          - UNKNOWN
          - PAUSED
          - HEALTHY
      required:
      - causes
      - reason
      - status
    Lag:
      type: object
      description: What the target lacks. A figure that is not known is null.
      properties:
        checkpointedOffset:
          type:
          - string
          - "null"
          description: Where the sync would go on after a crash.
        equalAsOf:
          type:
          - string
          - "null"
          format: date-time
          description: "Every change that was committed before this moment is in the\
            \ target, deletes included where they are followed."
        estimated:
          type: boolean
          description: Whether `rowsBehind` is an estimate.
        health:
          $ref: "#/components/schemas/Health"
        lastQueryMillis:
          type:
          - integer
          - "null"
          format: int64
        lastQueryRows:
          type:
          - integer
          - "null"
          format: int32
        load:
          oneOf:
          - $ref: "#/components/schemas/Load"
          - type: "null"
        offset:
          type:
          - string
          - "null"
          description: The highest offset delivered.
        parallelism:
          type: integer
          format: int32
        phase:
          type:
          - string
          - "null"
          enum:
          - LOADING
          - TAILING
          - null
        rowsBehind:
          type:
          - integer
          - "null"
          format: int64
          description: Committed source rows that are not in the target yet.
        rowsDelivered:
          type: integer
          format: int64
          description: "Rows written since the sync was created, repeats included."
        rowsPerSecond:
          type: number
          format: double
          description: Over the last ten seconds or so.
        sampledAt:
          type:
          - string
          - "null"
          format: date-time
        secondsBehind:
          type:
          - number
          - "null"
          format: double
          description: "The age of the oldest of them: by its stamp, or since its\
            \ id was first seen."
        settledOffset:
          type:
          - string
          - "null"
          description: Rows above this are still looked at again for late commits.
        sourceOffset:
          type:
          - string
          - "null"
          description: The highest offset in the source.
        stale:
          type: boolean
          description: Whether neither the job nor the source has given a recent measurement.
        state:
          type: string
          enum:
          - STARTING
          - RUNNING
          - RECOVERING
          - PAUSING
          - PAUSED
          - FAILED
          - FINISHED
        tables:
          type: array
          items:
            $ref: "#/components/schemas/TableLag"
      required:
      - estimated
      - health
      - parallelism
      - rowsDelivered
      - rowsPerSecond
      - stale
      - state
      - tables
    LagPoint:
      type: object
      description: The highest lag and the mean throughput from `at` to the next point.
        Lag is null where it was not known.
      properties:
        at:
          type: string
          format: date-time
        rowsBehind:
          type:
          - integer
          - "null"
          format: int64
        rowsPerSecond:
          type: number
          format: double
        secondsBehind:
          type:
          - number
          - "null"
          format: double
      required:
      - at
      - rowsPerSecond
    Load:
      type: object
      description: How far the first load has come. For a large table these are estimates.
      properties:
        percentDone:
          type: number
          format: double
        rowsLeft:
          type: integer
          format: int64
        startedAt:
          type: string
          format: date-time
        totalRows:
          type: integer
          format: int64
      required:
      - percentDone
      - rowsLeft
      - startedAt
      - totalRows
    LogOffer:
      type: object
      description: Whether the binary logs of a sync's sources can be followed.
      properties:
        available:
          type: boolean
        mend:
          type:
          - string
          - "null"
          description: The statement or the setting that would make them available.
        problem:
          type:
          - string
          - "null"
          description: Null if they can.
      required:
      - available
    Login:
      type: object
      properties:
        password:
          type:
          - string
          - "null"
          format: password
        token:
          type:
          - string
          - "null"
          format: password
          description: "In place of both: a token, or the code of a sign-in link."
        username:
          type:
          - string
          - "null"
          example: operator
    OffsetRequest:
      type: object
      properties:
        offset:
          type: string
          description: "`earliest` loads the table again, `latest` skips to its end,\
            \ and an offset goes on after that value. Out of Kafka, `remaining` skips\
            \ only the records that were lost."
          example: earliest
        tables:
          type:
          - array
          - "null"
          description: "With `earliest`, the names of the tables to load again while\
            \ the others go on. By default all."
          items:
            type: string
      required:
      - offset
    Preview:
      type: object
      properties:
        definition:
          $ref: "#/components/schemas/SyncRequest"
          description: The request with every choice filled in.
        log:
          description: "Whether `source.mode: log` could be used. Null for topics\
            \ and queries."
          oneOf:
          - $ref: "#/components/schemas/LogOffer"
          - type: "null"
        tableCount:
          type: integer
          format: int32
        tables:
          type: array
          description: Only the first 20 have sample rows.
          items:
            $ref: "#/components/schemas/TablePreview"
        warnings:
          type: array
          items:
            $ref: "#/components/schemas/Warning"
      required:
      - definition
      - tableCount
      - tables
      - warnings
    Problem:
      type: object
      description: An RFC 9457 problem.
      properties:
        detail:
          type: string
          description: What is wrong.
          example: shop.orders has no column 'modified'.
        field:
          type:
          - string
          - "null"
          description: The request's field at fault.
          example: source.offsetColumn
        mend:
          type: string
          description: What to do about it.
          example: Did you mean 'modified_at'?
        status:
          type: integer
          format: int32
          example: 422
        title:
          type: string
          example: Unprocessable Content
        type:
          type: string
          example: about:blank
      required:
      - detail
      - mend
      - status
      - title
      - type
    Schedule:
      type: object
      description: "The hours in which a sync runs: a `window` each day, or runs that\
        \ begin by `cron`."
      properties:
        cron:
          type:
          - string
          - "null"
          description: "Five fields. Each run catches up at full speed, and ends once\
            \ the target is equal."
          example: 0 2 * * *
        duration:
          type:
          - string
          - "null"
          default: 1h
          description: "The longest that a run of `cron` lasts: 1m to 1d."
        window:
          type:
          - string
          - "null"
          example: 22:00-06:00
        zone:
          type:
          - string
          - "null"
          example: Europe/Berlin
    ServerHandoff:
      type: object
      description: "One source connection. Unless it is `READY`, it has only a problem\
        \ and its mend."
      properties:
        basis:
          type:
          - string
          - "null"
          description: What has brought every earlier change into the target.
          enum:
          - LOAD
          - COMPARISON
          - null
        connection:
          type: string
        file:
          type:
          - string
          - "null"
        gtidSet:
          type:
          - string
          - "null"
          description: "Null on a server without MySQL's GTIDs, which has `file` and\
            \ `offset`."
        mend:
          type:
          - string
          - "null"
        offset:
          type:
          - integer
          - "null"
          format: int64
        options:
          type: object
          additionalProperties:
            type: string
          description: "Those of Flink CDC's SQL connector, apart from the password."
        problem:
          type:
          - string
          - "null"
        readiness:
          type: string
          enum:
          - READY
          - WAITING
          - UNAVAILABLE
        sql:
          type:
          - string
          - "null"
          description: The same as the `WITH` clause of a table.
        takenAt:
          type:
          - string
          - "null"
          format: date-time
        warnings:
          type: array
          items:
            $ref: "#/components/schemas/Warning"
      required:
      - connection
      - options
      - readiness
      - warnings
    Session:
      type: object
      properties:
        authenticationRequired:
          type: boolean
          description: Whether this installation asks callers who they are.
        hasSingleSignOn:
          type: boolean
          description: "Whether a browser can sign in through OpenID Connect, by going\
            \ to `/session/oidc`."
        hasUsers:
          type: boolean
          description: "Whether it has users. If not, people sign in with a token."
        name:
          type:
          - string
          - "null"
          description: The user's or the token's name.
        role:
          type:
          - string
          - "null"
          description: Null until the caller signs in.
          enum:
          - ADMIN
          - VIEWER
          - null
      required:
      - authenticationRequired
      - hasSingleSignOn
      - hasUsers
    Source:
      type: object
      properties:
        columnTypes:
          type:
          - object
          - "null"
          additionalProperties:
            type: string
          description: Null unless the definition gives a topic's columns.
        columns:
          type:
          - array
          - "null"
          description: Null for all.
          items:
            type: string
        connection:
          type:
          - string
          - "null"
          example: shop
        connections:
          type:
          - array
          - "null"
          items:
            type: string
        databasePattern:
          type:
          - string
          - "null"
        deadLetterTopic:
          type:
          - string
          - "null"
        discoveryInterval:
          type:
          - string
          - "null"
          description: Null in a sync of one table.
        excludeColumns:
          type:
          - array
          - "null"
          items:
            type: string
        excludeTables:
          type:
          - array
          - "null"
          items:
            type: string
        includeViews:
          type:
          - boolean
          - "null"
          description: Null unless it was set to true.
        key:
          type:
          - array
          - "null"
          items:
            type: string
        masks:
          type:
          - object
          - "null"
          additionalProperties:
            type: string
        mode:
          type: string
          enum:
          - incremental
          - log
          - compare
          - once
        offsetColumn:
          type:
          - string
          - "null"
          example: updated_at
        offsetUnit:
          type:
          - string
          - "null"
          enum:
          - seconds
          - milliseconds
          - null
        query:
          type:
          - string
          - "null"
          description: Null unless it is read in place of a table.
        startFrom:
          type: string
          example: earliest
        table:
          type:
          - string
          - "null"
          example: orders
        tablePattern:
          type:
          - string
          - "null"
        timeZone:
          type:
          - string
          - "null"
          description: Null for the server's.
        topic:
          type:
          - string
          - "null"
          description: Null unless one topic is read.
        topicPattern:
          type:
          - string
          - "null"
        versionField:
          type:
          - string
          - "null"
        where:
          type:
          - string
          - "null"
          description: Null for all rows.
      required:
      - mode
      - startFrom
    SourceColumn:
      type: object
      properties:
        name:
          type: string
        type:
          type: string
          example: bigint unsigned
      required:
      - name
      - type
    SourceOverride:
      type: object
      properties:
        columns:
          type:
          - array
          - "null"
          items:
            type: string
        excludeColumns:
          type:
          - array
          - "null"
          items:
            type: string
        key:
          type:
          - array
          - "null"
          items:
            type: string
        masks:
          type:
          - object
          - "null"
          additionalProperties:
            type: string
        mode:
          type:
          - string
          - "null"
        offsetColumn:
          type:
          - string
          - "null"
        offsetUnit:
          type:
          - string
          - "null"
        timeZone:
          type:
          - string
          - "null"
        where:
          type:
          - string
          - "null"
    SourceRequest:
      type: object
      properties:
        columnTypes:
          type:
          - object
          - "null"
          additionalProperties:
            type: string
          description: "For Kafka: each column's MySQL type, such as `varchar(40)`.\
            \ By default the columns are those of the target's table."
        columns:
          type:
          - array
          - "null"
          description: "The columns that are copied, with the key among them. By default\
            \ all."
          items:
            type: string
        connection:
          type:
          - string
          - "null"
          description: "A connection to MySQL, MariaDB, PostgreSQL, a database with\
            \ an added driver, or Kafka."
        connections:
          type:
          - array
          - "null"
          description: "Instead of `connection`: several, for shards on more than\
            \ one server."
          items:
            type: string
        databasePattern:
          type:
          - string
          - "null"
          description: A regular expression over whole names of databases. By default
            the connection's own.
        deadLetterTopic:
          type:
          - string
          - "null"
          description: "For Kafka: where records go that cannot be read. By default\
            \ one fails the sync."
        discoveryInterval:
          type:
          - string
          - "null"
          default: 1m
          description: "How often new tables, topics or partitions are looked for:\
            \ 1s to 1d."
        excludeColumns:
          type:
          - array
          - "null"
          description: "Columns that never leave the source, in whichever table has\
            \ them."
          items:
            type: string
        excludeTables:
          type:
          - array
          - "null"
          description: "Names or regular expressions of tables that are not selected,\
            \ in any letter case."
          items:
            type: string
        includeViews:
          type:
          - boolean
          - "null"
          default: false
          description: Whether `tablePattern` selects views too. A view that `overrides`
            names is selected anyway.
        key:
          type:
          - array
          - "null"
          description: "The columns that identify a row. By default the primary key,\
            \ else a unique index."
          items:
            type: string
        masks:
          type:
          - object
          - "null"
          additionalProperties:
            type: string
          description: "By column: `hash` for a salted hash, `blank` for NULL, or\
            \ `none`. The source computes it."
        mode:
          type:
          - string
          - "null"
          description: "`compare` needs no offset column and no key, and is the default\
            \ for a table that lacks either. `log` follows the binary log, and is\
            \ never the default. `once` loads the table and finishes."
          enum:
          - incremental
          - log
          - compare
          - once
          - null
        offsetColumn:
          type:
          - string
          - "null"
          description: "An integer or date-time column that grows across the table.\
            \ By default an indexed `ON UPDATE` stamp, else an auto-increment column,\
            \ else a key of one integer."
        offsetUnit:
          type:
          - string
          - "null"
          description: For an integer offset that counts from 1970.
          enum:
          - seconds
          - milliseconds
          - null
        query:
          type:
          - string
          - "null"
          description: One `SELECT` in place of `table`. It needs `key` and `offsetColumn`.
        startFrom:
          type:
          - string
          - "null"
          default: earliest
          description: "`earliest`, `latest`, or an offset to start after."
        table:
          type:
          - string
          - "null"
          description: A table or view in the connection's database.
        tablePattern:
          type:
          - string
          - "null"
          description: "Instead of `table`: a regular expression over whole names\
            \ of tables. Views need `includeViews`."
        timeZone:
          type:
          - string
          - "null"
          description: "The zone that a `DATETIME` offset is written in, such as `Europe/Berlin`\
            \ or `+08:00`. By default the server's."
        topic:
          type:
          - string
          - "null"
          description: "For Kafka, in place of `table`. Reading never creates it."
        topicPattern:
          type:
          - string
          - "null"
          description: "Instead of `topic`: a regular expression over whole names\
            \ of topics."
        versionField:
          type:
          - string
          - "null"
          description: "For Kafka: a field whose number or time tells which of a key's\
            \ records is the newest, if they have no header `tidemark.version`. By\
            \ default the record's time does."
        where:
          type:
          - string
          - "null"
          description: A condition in the source's SQL that the copied rows meet.
            A row that stops meeting it counts as deleted.
    SourceTable:
      type: object
      properties:
        columns:
          type: array
          items:
            $ref: "#/components/schemas/SourceColumn"
        estimatedRows:
          type: integer
          format: int64
          description: The server's statistic; 0 for a view.
        key:
          type: array
          description: Empty if a sync has to name `source.key`.
          items:
            type: string
        name:
          type: string
          example: orders
        suggestedOffsetColumn:
          type:
          - string
          - "null"
          description: Null if a sync has to name `source.offsetColumn`.
          example: updated_at
        view:
          type: boolean
      required:
      - columns
      - estimatedRows
      - key
      - name
      - view
    Ssh:
      type: object
      properties:
        host:
          type: string
        hostKey:
          type: string
          description: "The trusted fingerprints, with spaces between them."
        port:
          type: integer
          format: int32
        username:
          type: string
      required:
      - host
      - hostKey
      - port
      - username
    SshRequest:
      type: object
      description: "An SSH bastion through which MySQL, MariaDB or PostgreSQL is reached.\
        \ The URL's host is resolved there."
      properties:
        host:
          type: string
          example: bastion.example.com
        hostKey:
          type:
          - string
          - "null"
          description: "The bastion's public key, or its SHA256 fingerprint. Several\
            \ may be given. Without one, the refusal shows the bastion's."
        password:
          type:
          - string
          - "null"
          format: password
          description: "The account's password, or the passphrase of `privateKey`.\
            \ Never shown again."
        port:
          type:
          - integer
          - "null"
          format: int32
          default: 22
        privateKey:
          type:
          - string
          - "null"
          format: password
          description: The text of the key's file. Never shown again. A change may
            leave out both secrets if the other fields stay.
        username:
          type: string
          example: tidemark
      required:
      - host
      - username
    Status:
      type: object
      description: The cluster and all syncs.
      properties:
        cluster:
          $ref: "#/components/schemas/ClusterStatus"
        syncs:
          type: array
          items:
            $ref: "#/components/schemas/SyncStatus"
      required:
      - cluster
      - syncs
    Sync:
      type: object
      description: "A sync's definition, with every choice filled in, and how it is\
        \ doing."
      properties:
        batchRows:
          type: integer
          format: int32
          default: 20000
          description: "The most rows that one query reads: 1 to 1000000."
        compareEvery:
          type: string
          default: auto
          description: "The pause between two passes over a table that is not polled:\
            \ 1s to 366d, `off`, or `auto` to let `sourceBudget` set the pace."
        deletes:
          type: string
          default: delete
          description: What becomes of a target's row once it has left the source.
            It must be given for a target table that holds other rows. In mode `once`
            and with `target.shared` the default is `ignore`. A change that leaves
            it out keeps it.
          enum:
          - ignore
          - delete
          - mark
        deletesEvery:
          type: string
          default: auto
          description: "The pause between two searches for deletes: 1s to 366d, `off`,\
            \ or `auto` to let `sourceBudget` set the pace."
        error:
          description: Why it is not running.
          oneOf:
          - $ref: "#/components/schemas/Fault"
          - type: "null"
        failAfter:
          type: string
          default: 1h
          description: "How long passing faults are retried without progress: 1s to\
            \ 30d."
        id:
          type: string
          format: uuid
        lastEqualAt:
          type:
          - string
          - "null"
          format: date-time
          description: When the last comparison began that found no difference.
        lastVerification:
          description: What the last complete verification of whole rows found.
          oneOf:
          - $ref: "#/components/schemas/Verdict"
          - type: "null"
        maxParallelism:
          type:
          - integer
          - "null"
          format: int32
          description: "Out of Kafka: up to where `parallelism` is raised unasked\
            \ while lag rises, 1 to 32. By default it is not."
        maxRowsPerSecond:
          type:
          - integer
          - "null"
          format: int32
          description: "The most rows a second that are read from the source: 1 to\
            \ 100000000. By default no limit."
        name:
          type: string
          description: "Up to 100 letters, digits, `_`, `-` and `.`. Letter case is\
            \ ignored."
        onSchemaChange:
          type: string
          default: follow
          description: "Whether the target follows a change of the source's columns,\
            \ or the sync fails."
          enum:
          - follow
          - stop
        overrides:
          type: object
          additionalProperties:
            $ref: "#/components/schemas/TableOverride"
          description: "Settings of single tables, by a table's name or a regular\
            \ expression. Patterns apply in their order, and a name after them."
        parallelism:
          type: integer
          format: int32
          default: 2
          description: "How many readers load the table: 1 to 32."
        pollInterval:
          type: string
          default: 1s
          description: "The pause after a poll that caught up: 10ms to 1d."
        queryTimeout:
          type: string
          default: 5m
          description: "The longest that one query may run on the source: 1s to 1d."
        repairEvery:
          type: string
          default: auto
          description: "The pause between two repairs of a table that is polled: 1s\
            \ to 366d, `off`, or `auto` to let `sourceBudget` set the pace."
        rescaleCooldown:
          type:
          - string
          - "null"
          description: "Out of Kafka: the least time between two such changes, 1s\
            \ to 1d. By default `5m`."
        restsUntil:
          type:
          - string
          - "null"
          format: date-time
          description: "When its `schedule` next lets it run. Null within its hours,\
            \ and while it is paused."
        schedule:
          description: When the sync may run. Outside those hours it sends the source
            nothing. By default always.
          oneOf:
          - $ref: "#/components/schemas/Schedule"
          - type: "null"
        settleTime:
          type: string
          default: 60s
          description: "The longest that a statement may take from getting its id\
            \ or stamp to its first write: 100ms to 1d."
        source:
          $ref: "#/components/schemas/Source"
        sourceBudget:
          type: string
          default: 10%
          description: "The share of one connection's time that comparisons may take\
            \ of the source's server, 0.1% to 100%. All syncs of that server share\
            \ it."
        splitRows:
          type: integer
          format: int32
          default: 100000
          description: "Rows in each key range of the load: 1 to 100000000."
        startedAfter:
          type:
          - string
          - "null"
          description: The offset that `startFrom` or `PUT …/offset` stood for. Null
            after a load.
        state:
          type: string
          enum:
          - STARTING
          - RUNNING
          - RECOVERING
          - PAUSING
          - PAUSED
          - FAILED
          - FINISHED
        strictValues:
          type: boolean
          default: false
          description: "Fail on a value that the target cannot hold, rather than replace\
            \ it and warn."
        target:
          $ref: "#/components/schemas/Target"
        warnings:
          type: array
          items:
            $ref: "#/components/schemas/Warning"
      required:
      - batchRows
      - compareEvery
      - deletes
      - deletesEvery
      - failAfter
      - id
      - name
      - onSchemaChange
      - overrides
      - parallelism
      - pollInterval
      - queryTimeout
      - repairEvery
      - settleTime
      - source
      - sourceBudget
      - splitRows
      - state
      - strictValues
      - target
      - warnings
    SyncRequest:
      type: object
      example:
        name: orders
        source:
          connection: shop
          table: orders
        target:
          connection: warehouse
      properties:
        batchRows:
          type:
          - integer
          - "null"
          format: int32
          default: 20000
          description: "The most rows that one query reads: 1 to 1000000."
        compareEvery:
          type:
          - string
          - "null"
          default: auto
          description: "The pause between two passes over a table that is not polled:\
            \ 1s to 366d, `off`, or `auto` to let `sourceBudget` set the pace."
        deletes:
          type:
          - string
          - "null"
          default: delete
          description: What becomes of a target's row once it has left the source.
            It must be given for a target table that holds other rows. In mode `once`
            and with `target.shared` the default is `ignore`. A change that leaves
            it out keeps it.
          enum:
          - ignore
          - delete
          - mark
          - null
        deletesEvery:
          type:
          - string
          - "null"
          default: auto
          description: "The pause between two searches for deletes: 1s to 366d, `off`,\
            \ or `auto` to let `sourceBudget` set the pace."
        failAfter:
          type:
          - string
          - "null"
          default: 1h
          description: "How long passing faults are retried without progress: 1s to\
            \ 30d."
        maxParallelism:
          type:
          - integer
          - "null"
          format: int32
          description: "Out of Kafka: up to where `parallelism` is raised unasked\
            \ while lag rises, 1 to 32. By default it is not."
        maxRowsPerSecond:
          type:
          - integer
          - "null"
          format: int32
          description: "The most rows a second that are read from the source: 1 to\
            \ 100000000. By default no limit."
        name:
          type: string
          description: "Up to 100 letters, digits, `_`, `-` and `.`. Letter case is\
            \ ignored."
        onSchemaChange:
          type:
          - string
          - "null"
          default: follow
          description: "Whether the target follows a change of the source's columns,\
            \ or the sync fails."
          enum:
          - follow
          - stop
          - null
        overrides:
          type:
          - object
          - "null"
          additionalProperties:
            $ref: "#/components/schemas/TableOverride"
          description: "Settings of single tables, by a table's name or a regular\
            \ expression. Patterns apply in their order, and a name after them."
        parallelism:
          type:
          - integer
          - "null"
          format: int32
          default: 2
          description: "How many readers load the table: 1 to 32."
        pollInterval:
          type:
          - string
          - "null"
          default: 1s
          description: "The pause after a poll that caught up: 10ms to 1d."
        queryTimeout:
          type:
          - string
          - "null"
          default: 5m
          description: "The longest that one query may run on the source: 1s to 1d."
        repairEvery:
          type:
          - string
          - "null"
          default: auto
          description: "The pause between two repairs of a table that is polled: 1s\
            \ to 366d, `off`, or `auto` to let `sourceBudget` set the pace."
        rescaleCooldown:
          type:
          - string
          - "null"
          description: "Out of Kafka: the least time between two such changes, 1s\
            \ to 1d. By default `5m`."
        schedule:
          description: When the sync may run. Outside those hours it sends the source
            nothing. By default always.
          oneOf:
          - $ref: "#/components/schemas/Schedule"
          - type: "null"
        settleTime:
          type:
          - string
          - "null"
          default: 60s
          description: "The longest that a statement may take from getting its id\
            \ or stamp to its first write: 100ms to 1d."
        source:
          $ref: "#/components/schemas/SourceRequest"
        sourceBudget:
          type:
          - string
          - "null"
          default: 10%
          description: "The share of one connection's time that comparisons may take\
            \ of the source's server, 0.1% to 100%. All syncs of that server share\
            \ it."
        splitRows:
          type:
          - integer
          - "null"
          format: int32
          default: 100000
          description: "Rows in each key range of the load: 1 to 100000000."
        strictValues:
          type:
          - boolean
          - "null"
          default: false
          description: "Fail on a value that the target cannot hold, rather than replace\
            \ it and warn."
        target:
          $ref: "#/components/schemas/TargetRequest"
      required:
      - name
      - source
      - target
    SyncSchema:
      type: object
      properties:
        tables:
          type: array
          items:
            $ref: "#/components/schemas/TableMapping"
      required:
      - tables
    SyncStatus:
      type: object
      description: One sync. Its lag may be some seconds older than that of its own
        route.
      properties:
        error:
          oneOf:
          - $ref: "#/components/schemas/Fault"
          - type: "null"
        id:
          type: string
        lag:
          $ref: "#/components/schemas/Lag"
        name:
          type: string
        state:
          type: string
          enum:
          - STARTING
          - RUNNING
          - RECOVERING
          - PAUSING
          - PAUSED
          - FAILED
          - FINISHED
      required:
      - id
      - lag
      - name
      - state
    TableEffect:
      type: object
      properties:
        clearsColumns:
          type: array
          description: Columns whose values are taken out of the target.
          items:
            type: string
        leavesColumns:
          type: array
          description: "Columns that are hidden from now on, but whose values stay\
            \ in the records or files written so far."
          items:
            type: string
        overwritesRows:
          type: boolean
          description: "Whether the target holds other rows, which are replaced where\
            \ keys are equal."
        readsAgain:
          type: boolean
        removesRows:
          type: boolean
          description: "Whether rows that the target holds now will be deleted or\
            \ marked, if the source lacks them or they fail the filter."
        source:
          type: string
          example: shop.orders
        target:
          type: string
          example: orders
      required:
      - clearsColumns
      - leavesColumns
      - overwritesRows
      - readsAgain
      - removesRows
      - source
      - target
    TableLag:
      type: object
      description: One table's or partition's lag. The fields mean what the sync's
        do.
      properties:
        checkpointedOffset:
          type:
          - string
          - "null"
        equalAsOf:
          type:
          - string
          - "null"
          format: date-time
        error:
          description: "Why this table cannot be read just now, while the others go\
            \ on."
          oneOf:
          - $ref: "#/components/schemas/Fault"
          - type: "null"
        estimated:
          type: boolean
        load:
          oneOf:
          - $ref: "#/components/schemas/Load"
          - type: "null"
        offset:
          type:
          - string
          - "null"
        partition:
          type:
          - integer
          - "null"
          format: int32
          description: Null unless this is a partition's lag.
        percentCompared:
          type:
          - integer
          - "null"
          format: int32
          description: How far the background comparison of its rows has come. Null
            while none is under way.
        phase:
          type: string
          enum:
          - LOADING
          - TAILING
        rowsBehind:
          type: integer
          format: int64
        sampledAt:
          type: string
          format: date-time
        secondsBehind:
          type: number
          format: double
        settledOffset:
          type:
          - string
          - "null"
        sourceOffset:
          type:
          - string
          - "null"
        table:
          type: string
          example: shop.orders
        topic:
          type:
          - string
          - "null"
          description: Null unless this is a partition's lag.
      required:
      - estimated
      - phase
      - rowsBehind
      - sampledAt
      - secondsBehind
      - table
    TableMapping:
      type: object
      properties:
        columns:
          type: array
          items:
            $ref: "#/components/schemas/ColumnMapping"
        excludedColumns:
          type: array
          description: The columns that `excludeColumns` keeps out.
          items:
            type: string
        key:
          type: array
          items:
            type: string
        logged:
          type: boolean
          description: Whether its changes are taken from the binary log.
        offsetColumn:
          type:
          - string
          - "null"
          example: updated_at
        source:
          type: string
          example: shop.orders
        table:
          type: string
          description: "The source's name alone, as `overrides` takes it."
          example: orders
        target:
          type: string
          example: orders
      required:
      - columns
      - excludedColumns
      - key
      - logged
      - source
      - table
      - target
    TableOverride:
      type: object
      description: A patch over the sync's fields of the same names. `excludeColumns`
        adds to the sync's.
      properties:
        compareEvery:
          type:
          - string
          - "null"
        deletes:
          type:
          - string
          - "null"
        deletesEvery:
          type:
          - string
          - "null"
        pollInterval:
          type:
          - string
          - "null"
        repairEvery:
          type:
          - string
          - "null"
        settleTime:
          type:
          - string
          - "null"
        source:
          oneOf:
          - $ref: "#/components/schemas/SourceOverride"
          - type: "null"
        target:
          oneOf:
          - $ref: "#/components/schemas/TargetOverride"
          - type: "null"
    TablePreview:
      type: object
      properties:
        mapping:
          $ref: "#/components/schemas/TableMapping"
        sampleRows:
          type: array
          description: "Up to five rows as text, with long values cut."
          items:
            type: object
            additionalProperties:
              type: string
        targetDdl:
          type: string
          description: What creates the target table if it is absent.
        targetExists:
          type: boolean
      required:
      - mapping
      - sampleRows
      - targetDdl
      - targetExists
    Target:
      type: object
      properties:
        allowExpiry:
          type:
          - boolean
          - "null"
          description: Null unless it was set to true.
        columnNames:
          type:
          - object
          - "null"
          additionalProperties:
            type: string
        columnTypes:
          type:
          - object
          - "null"
          additionalProperties:
            type: string
        connection:
          type: string
          example: warehouse
        deletedAtColumn:
          type:
          - string
          - "null"
          description: Null unless deletes are marked.
        delivery:
          type:
          - string
          - "null"
          description: Null for a database.
        format:
          type:
          - string
          - "null"
          description: Null for a database.
        naming:
          type: string
          enum:
          - source
          - lower
          - snake_case
        orderBy:
          type:
          - array
          - "null"
          items:
            type: string
        originColumns:
          type: boolean
        partitionBy:
          type:
          - string
          - "null"
        partitions:
          type:
          - integer
          - "null"
          format: int32
          description: Null for the broker's default.
        path:
          type:
          - string
          - "null"
          description: Null unless the target is files.
        replicationFactor:
          type:
          - integer
          - "null"
          format: int32
          description: Null for the broker's default.
        rollEvery:
          type:
          - string
          - "null"
          description: Null unless the target is files.
        rollSize:
          type:
          - string
          - "null"
          description: Null unless the target is files.
        schema:
          type:
          - string
          - "null"
          description: Null for the connection's own.
        shared:
          type: boolean
        syncedAtColumn:
          type:
          - string
          - "null"
          description: Null unless the time of writing is recorded.
        table:
          type:
          - string
          - "null"
          example: orders
        topic:
          type:
          - string
          - "null"
          description: Null unless the target is Kafka.
      required:
      - connection
      - naming
      - originColumns
      - shared
    TargetOverride:
      type: object
      properties:
        columnNames:
          type:
          - object
          - "null"
          additionalProperties:
            type: string
        columnTypes:
          type:
          - object
          - "null"
          additionalProperties:
            type: string
        deletedAtColumn:
          type:
          - string
          - "null"
        naming:
          type:
          - string
          - "null"
        orderBy:
          type:
          - array
          - "null"
          items:
            type: string
        partitionBy:
          type:
          - string
          - "null"
        path:
          type:
          - string
          - "null"
        schema:
          type:
          - string
          - "null"
        syncedAtColumn:
          type:
          - string
          - "null"
        table:
          type:
          - string
          - "null"
        topic:
          type:
          - string
          - "null"
    TargetRequest:
      type: object
      properties:
        allowExpiry:
          type:
          - boolean
          - "null"
          default: false
          description: "Accepts a topic that drops old records, and so comes to lack\
            \ rows."
        columnNames:
          type:
          - object
          - "null"
          additionalProperties:
            type: string
          description: A name in the target for each of these source columns.
        columnTypes:
          type:
          - object
          - "null"
          additionalProperties:
            type: string
          description: "A type that holds every value, for each of these source columns:\
            \ `text`, `varchar(n)`, `boolean`, an integer or `decimal(p,s)`."
        connection:
          type: string
          description: "A connection to PostgreSQL, MySQL, MariaDB, ClickHouse, Doris,\
            \ Iceberg, Kafka or files."
        deletedAtColumn:
          type:
          - string
          - "null"
          default: _deleted_at
          description: "With `deletes: mark`, the column for the time of a delete."
        delivery:
          type:
          - string
          - "null"
          description: "For Kafka, by default `at-least-once`. Files are written exactly\
            \ once."
          enum:
          - at-least-once
          - exactly-once
          - null
        format:
          type:
          - string
          - "null"
          description: "For Kafka `json`, the default, or `debezium`. For files `jsonl`,\
            \ the default, or `parquet`."
          enum:
          - json
          - debezium
          - jsonl
          - parquet
          - null
        naming:
          type:
          - string
          - "null"
          default: source
          description: How the source's names of tables and columns are spelled.
          enum:
          - source
          - lower
          - snake_case
          - null
        orderBy:
          type:
          - array
          - "null"
          description: "For ClickHouse: key columns, or functions of them, that a\
            \ created table is sorted by first."
          items:
            type: string
        originColumns:
          type:
          - boolean
          - "null"
          default: false
          description: "For merged tables that may hold the same key: adds columns\
            \ that name each row's connection, database and table, to the target and\
            \ to its key."
        partitionBy:
          type:
          - string
          - "null"
          description: "For ClickHouse: a key column, or a function of one, that a\
            \ created table is partitioned by."
        partitions:
          type:
          - integer
          - "null"
          format: int32
          description: "For a topic that is created: 1 to 10000. By default the broker's."
        path:
          type:
          - string
          - "null"
          description: "For files, in place of `table`, with the same placeholders\
            \ and default: a folder under the connection's."
        replicationFactor:
          type:
          - integer
          - "null"
          format: int32
          description: "For a topic that is created: 1 to 100. By default the broker's."
        rollEvery:
          type:
          - string
          - "null"
          description: "For files, how often they are finished and a checkpoint is\
            \ taken: 1s to 1h. By default `10s`."
        rollSize:
          type:
          - string
          - "null"
          description: "For files, the size at which one is finished: 1KB to 100GB.\
            \ By default `128MB`."
        schema:
          type:
          - string
          - "null"
          description: "A PostgreSQL schema, a database of ClickHouse or Doris, or\
            \ an Iceberg namespace. May hold `{database}`. By default the connection's\
            \ own."
        shared:
          type:
          - boolean
          - "null"
          default: false
          description: "Allows a table or folder that another sync writes to, if neither\
            \ can remove the other's rows."
        syncedAtColumn:
          type:
          - string
          - "null"
          description: A column for the time at which a row was last written. By default
            none.
        table:
          type:
          - string
          - "null"
          description: "Created if absent. May hold `{database}` and `{table}`. By\
            \ default the source table's name, or for a query the sync's."
        topic:
          type:
          - string
          - "null"
          description: "For Kafka, in place of `table`, with the same placeholders\
            \ and default. Created if absent."
      required:
      - connection
    Tls:
      type: object
      properties:
        ca:
          type:
          - string
          - "null"
        clientCertificate:
          type:
          - string
          - "null"
        fingerprint:
          type:
          - string
          - "null"
        mode:
          type: string
          description: "What the URL asks for. By default `VERIFY_IDENTITY`, except\
            \ on loopback."
          enum:
          - DISABLED
          - PREFERRED
          - REQUIRED
          - VERIFY_CA
          - VERIFY_IDENTITY
      required:
      - mode
    TlsRequest:
      type: object
      description: "A connection's own certificates. Without `ca` or `fingerprint`,\
        \ Java's authorities are trusted."
      properties:
        ca:
          type:
          - string
          - "null"
          description: "The only authorities to trust, in PEM."
        clientCertificate:
          type:
          - string
          - "null"
          description: "For a server that asks for one: in PEM, followed by its chain."
        clientKey:
          type:
          - string
          - "null"
          format: password
          description: "That certificate's private key, in PEM and not encrypted.\
            \ Never shown again. A change may leave it out if the server and the certificate\
            \ stay."
        fingerprint:
          type:
          - string
          - "null"
          description: "The SHA-256 of the only certificate to trust, whatever its\
            \ issuer, host and dates."
    Verdict:
      type: object
      properties:
        changed:
          type: integer
          format: int64
        extra:
          type: integer
          format: int64
        missing:
          type: integer
          format: int64
        overlapping:
          type: integer
          format: int64
        removed:
          type: integer
          format: int64
        repair:
          type: boolean
        startedAt:
          type: string
          format: date-time
      required:
      - changed
      - extra
      - missing
      - overlapping
      - removed
      - repair
      - startedAt
    Verification:
      type: object
      description: One comparison of source and target. Its counts grow until it has
        ended.
      properties:
        cause:
          type: string
          description: "A request, or the schedule of `repairEvery`, `deletesEvery`\
            \ or `compareEvery`."
          enum:
          - REQUEST
          - REPAIR
          - DELETES
          - COMPARE
          - UNPOLLED
        changed:
          type: integer
          format: int64
          description: Rows whose values differ.
        changing:
          type: integer
          format: int64
          description: "Rows that were written to at every look, so that nothing can\
            \ be said of them."
        endedAt:
          type:
          - string
          - "null"
          format: date-time
        error:
          description: Why it failed.
          oneOf:
          - $ref: "#/components/schemas/Fault"
          - type: "null"
        extra:
          type: integer
          format: int64
          description: Target rows that the source lacks.
        heldDeletes:
          type: integer
          format: int64
          description: Rows that were too many to remove without `POST …/deletes/confirm`.
        id:
          type: string
          example: 019b57c2a3f41c07
        missing:
          type: integer
          format: int64
          description: Source rows that the target lacks.
        overlapping:
          type: integer
          format: int64
          description: Keys that more than one of some merged tables hold.
        progress:
          type: number
          format: double
          description: "From 0 to 1, by an estimate of the source's rows."
        removed:
          type: integer
          format: int64
          description: Rows that the repair deleted or marked.
        repair:
          type: boolean
        requestedAt:
          type: string
          format: date-time
        rewritten:
          type: integer
          format: int64
          description: Rows that the repair sent again.
        rowsCompared:
          type: integer
          format: int64
          description: The source's rows that were compared.
        samples:
          type: array
          description: Up to ten rows of each kind.
          items:
            $ref: "#/components/schemas/DifferingRow"
        startedAt:
          type:
          - string
          - "null"
          format: date-time
        state:
          type: string
          description: "It waits for the load to end, for another comparison, or for\
            \ a job that can repair."
          enum:
          - WAITING
          - RUNNING
          - FINISHED
          - CANCELLED
          - FAILED
        tables:
          type: array
          description: Those that it was asked to compare; none for all.
          items:
            type: string
      required:
      - cause
      - changed
      - changing
      - extra
      - heldDeletes
      - id
      - missing
      - overlapping
      - progress
      - removed
      - repair
      - requestedAt
      - rewritten
      - rowsCompared
      - samples
      - state
      - tables
    VerificationRequest:
      type: object
      properties:
        repair:
          type:
          - boolean
          - "null"
          default: false
          description: "Send differing rows again, and treat extra ones as `deletes`\
            \ says."
        tables:
          type:
          - array
          - "null"
          description: The names of the tables to compare. By default all.
          items:
            type: string
    Warning:
      type: object
      properties:
        code:
          type: string
        message:
          type: string
        tables:
          type: array
          items:
            type: string
      required:
      - code
      - message
      - tables
  securitySchemes:
    session:
      description: Set by `POST /session`.
      in: cookie
      name: tidemark-session
      type: apiKey
    token:
      description: Needed only where authentication is set.
      scheme: bearer
      type: http
