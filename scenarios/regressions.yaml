# Regressions that upstream shipped, for docs/track-record.md. `ran` has a broken release and then a sound one.
formatVersion: 1
regressions:
  - link: https://github.com/k3s-io/helm-controller/issues/343
    engine: helm
    what: An upgrade fails once someone else has changed a field the chart sets.
    result: caught
    scenario: edit-during-upgrade
    ran: [4.3.3, 3.22.2]
    setAside: true
  - link: https://github.com/ansible-collections/kubernetes.core/issues/1163
    engine: helm
    what: upgrade --force fails on a release installed by Helm 4.
    result: caught
    scenario: force-replace
    ran: [4.3.3, 3.22.1]
  - link: https://github.com/envoyproxy/gateway/issues/7582
    engine: helm
    what: CRDs in crds/ that already exist are applied instead of skipped, so the install conflicts.
    result: caught
    scenario: existing-crd-was-edited
    ran: [4.3.3, 3.22.1]
  - link: https://github.com/helm/helm/issues/9098
    engine: helm
    what: helm test --logs deletes the test Pod before reading its log.
    result: caught
    scenario: test-logs-after-delete
    ran: [4.0.0, 4.1.0]
    why: It needs kind.
  - link: https://github.com/helm/helm/issues/30587
    engine: helm
    what: Null handling for subchart values changed in a patch release.
    result: caught
    scenario: null-values
    ran: [3.17.1, 3.16.4]
  - link: https://github.com/helm/helm/issues/30631
    engine: helm
    what: An object moved between two API groups that share storage is patched and then deleted by the upgrade.
    result: not-run
    why: It needs Kubernetes 1.21 or older.
  - link: https://github.com/helm/helm/issues/31509
    engine: helm
    what: A server dry run fails on an object that has only generateName.
    result: caught
    scenario: dry-run-writes-nothing
    ran: [4.1.1, 4.1.3]
  - link: https://github.com/helm/helm/issues/31510
    engine: helm
    what: Adopting an existing object under server-side apply fails with 'metadata.managedFields must be nil'.
    result: caught
    scenario: safe-unknown-delete-policy
    ran: [4.0.0, 4.0.1]
    setAside: true
  - link: https://github.com/helm/helm/issues/31516
    engine: helm
    what: An object that an upgrade adds is created without server-side apply, so a later upgrade conflicts with Helm's own field manager.
    result: caught
    scenario: added-object-changes
    ran: [4.0.0, 4.0.1]
    setAside: true
    aided: true
  - link: https://github.com/helm/helm/issues/31529
    engine: helm
    what: A container with a duplicate env name is refused.
    result: caught
    scenario: env-name-twice
    ran: [4.3.3, 3.22.1]
  - link: https://github.com/helm/helm/pull/31610
    engine: helm
    what: The status watcher lists cluster-wide, so a user with only namespaced rights cannot wait.
    result: caught
    scenario: wait-in-two-namespaces
    ran: [4.0.4, 4.0.5]
  - link: https://github.com/helm/helm/issues/31627
    engine: helm
    what: upgrade --install ignores --server-side=false when it has to install, so it fails where only client-side apply works.
    result: caught
    scenario: env-name-twice
    ran: [4.0.4, 4.0.5]
  - link: https://github.com/helm/helm/issues/31643
    engine: helm
    what: A user's null is dropped when the chart's default is an empty map.
    result: caught
    scenario: null-values
    ran: [4.1.1, 4.1.3]
  - link: https://github.com/helm/helm/issues/31690
    engine: helm
    what: A failed hook Job is reported only when the timeout ends.
    result: caught
    scenario: failing-pre-hook
    ran: [4.1.0, 4.1.1]
  - link: https://github.com/helm/helm/pull/31730
    engine: helm
    what: A wait goes on until the timeout although the watched object has already failed.
    result: caught
    scenario: wait-for-jobs
    ran: [4.1.0, 4.1.1]
    setAside: true
  - link: https://github.com/helm/helm/issues/31766
    engine: helm
    what: uninstall --wait sometimes misses a deletion and times out.
    result: missed
    scenario: uninstall-cascade
    ran: [4.1.0, 4.0.5]
    why: It is too rare to show in three repeats.
  - link: https://github.com/helm/helm/issues/31767
    engine: helm
    what: "--create-namespace applies to an existing Namespace and strips its labels and annotations."
    result: caught
    scenario: create-namespace-that-exists
    ran: [4.3.3, 3.22.1]
  - link: https://github.com/helm/helm/issues/31768
    engine: helm
    what: Changing only an object's API version makes the upgrade delete it.
    result: caught
    scenario: api-version-changes
    ran: [4.1.0, 4.1.1]
  - link: https://github.com/helm/helm/issues/31867
    engine: helm
    what: With a post-renderer, a '---' glued to the next line by template trimming no longer splits documents.
    result: caught
    scenario: post-renderer-splits-documents
    ran: [4.1.1, 4.1.3]
  - link: https://github.com/helm/helm/issues/31896
    engine: helm
    what: "--wait fails early when a Pod is briefly unschedulable or is being replaced."
    result: missed
    why: The simulated node never calls a Pod unschedulable.
  - link: https://github.com/helm/helm/pull/31901
    engine: helm
    what: helm install rejects --atomic as an unknown flag.
    result: caught
    scenario: cleanup-on-fail
    ran: [4.1.1, 4.1.3]
  - link: https://github.com/helm/helm/issues/31919
    engine: helm
    what: Nulls in chart defaults leak into the merged values.
    result: caught
    scenario: null-values
    ran: [4.1.3, 4.2.0]
  - link: https://github.com/helm/helm/pull/31941
    engine: helm
    what: The separator fix splits any line that begins with three dashes when a post-renderer is set.
    result: caught
    scenario: post-renderer-keeps-dashes
    ran: [4.1.3, 4.2.0]
  - link: https://github.com/helm/helm/issues/31948
    engine: helm
    what: With a post-renderer, a block scalar at the end of a file loses its final newline.
    result: missed
    scenario: block-text-keeps-newline
    ran: [4.3.3, 3.22.2]
    why: The scenario with such a block shows no difference.
  - link: https://github.com/helm/helm/issues/31985
    engine: helm
    what: Hooks now go through the post-renderer with the templates, so an object that is both a hook and a template is a duplicate.
    result: missed
    why: The only post-renderer that a step can have changes nothing.
  - link: https://github.com/helm/helm/pull/32043
    engine: helm
    what: "--wait notices readiness minutes late when many Deployments change at once."
    result: missed
    why: Only the time differs, and only with many Deployments.
    setAside: true
  - link: https://github.com/helm/helm/issues/32087
    engine: helm
    what: A ResourceQuota conflict on create is no longer retried.
    result: caught
    scenario: refused-quota-conflict
    ran: [4.2.3, 4.2.4]
  - link: https://github.com/helm/helm/issues/32132
    engine: helm
    what: A null in the parent's values.yaml no longer removes a subchart default.
    result: caught
    scenario: null-values
    ran: [4.2.0, 4.1.3]
  - link: https://github.com/helm/helm/issues/32203
    engine: helm
    what: With a post-renderer, a YAML anchor shared between the items of a List breaks the install.
    result: caught
    scenario: post-renderer-list-anchor
    ran: [4.3.3, 3.22.2]
  - link: https://github.com/helm/helm/issues/32214
    engine: helm
    what: Waiting for the deletion of an object that is already gone lasts the whole timeout.
    result: caught
    scenario: wait-for-absent-hook
    ran: [4.2.1, 4.2.2]
  - link: https://github.com/helm/helm/issues/32225
    engine: helm
    what: Delete hooks always use server-side apply, even for a client-side release, so hooks that worked can block the uninstall.
    result: caught
    scenario: delete-hook-of-client-side-release
    ran: [4.3.3, 3.22.1]
  - link: https://github.com/helm/helm/issues/32244
    engine: helm
    what: Rollback fails when an object is in the cluster and the target revision but not in the current one; the 4.0.5 fix was missing from 4.1.
    result: caught
    scenario: rollback-meets-kept-object
    ran: [4.1.3, 4.2.0]
  - link: https://github.com/helm/helm/issues/32261
    engine: helm
    what: The wait for deletion can end before anything is gone, because a not yet observed object counts as deleted.
    result: missed
    why: It is a rare race, and no scenario lets a finalizer go during a wait.
    setAside: true
  - link: https://github.com/helm/helm/issues/32530
    engine: helm
    what: Null keys in the chart's own values.yaml vanish from .Values.
    result: caught
    scenario: null-values
    ran: [4.2.0, 4.1.3]
  - link: https://github.com/helm/helm/pull/32586
    engine: helm
    what: A hook Job that is deleted before Helm sees it complete blocks until the timeout and fails the release.
    result: missed
    scenario: job-ttl-zero
    why: It is a rare race, which the scenario declares.
    setAside: true
  - link: https://github.com/helm/helm/issues/32615
    engine: helm
    what: "--wait never ends on a custom resource whose status does not follow kstatus conventions."
    result: caught
    scenario: wait-for-odd-status
    ran: [4.3.3, 3.22.2]
    setAside: true
    aided: true
  - link: https://github.com/helm/helm/issues/32671
    engine: helm
    what: Without --wait, Helm does not wait for the CRDs in crds/ to be established.
    result: caught
    scenario: crd-never-established
    ran: [4.3.0, 4.3.1]
  - link: https://github.com/argoproj/argo-cd/issues/18270
    engine: argocd
    what: An app with post-delete hooks hangs in deletion as the controller panics.
    result: not-run
    why: It was fixed in 2024, and no broken release can be had.
    setAside: true
  - link: https://github.com/argoproj/argo-cd/issues/18355
    engine: argocd
    what: An app hangs in deletion when an object of its post-delete hook already exists.
    result: caught
    scenario: cluster-scoped-post-delete
    ran: [2.14.21, 3.6.7]
  - link: https://github.com/argoproj/argo-cd/issues/19571
    engine: argocd
    what: An app with a PostDelete hook can no longer be deleted once its destination cluster is gone.
    result: missed
    why: No step removes a destination cluster.
  - link: https://github.com/argoproj/argo-cd/issues/20976
    engine: argocd
    what: The new self-heal backoff stops one step short of its cap.
    result: missed
    why: Only the time between self-heals differs.
  - link: https://github.com/argoproj/argo-cd/issues/21548
    engine: argocd
    what: An app that targets an annotated tag self-heals although selfHeal is off.
    result: missed
    why: A scenario cannot target a tag.
  - link: https://github.com/argoproj/argo-cd/issues/21599
    engine: argocd
    what: The self-heal attempt count is never reset, so later drift waits minutes to be healed.
    result: missed
    why: Only the time between self-heals differs.
  - link: https://github.com/argoproj/argo-cd/issues/21804
    engine: argocd
    what: A changed hook Job is not deleted before it is recreated and the sync fails.
    result: not-run
    scenario: server-side-apply-hooks
    why: No broken release can be had.
    setAside: true
  - link: https://github.com/argoproj/argo-cd/issues/21858
    engine: argocd
    what: With ServerSideApply the pre-sync dry run really applies every object, so waves and phases gate nothing.
    result: not-run
    scenario: server-side-apply-hooks
    why: No broken release can be had.
  - link: https://github.com/argoproj/argo-cd/issues/22142
    engine: argocd
    what: A patch release accidentally shipped the hook finalizer, so hook Jobs are never deleted and the sync loops.
    result: not-run
    scenario: webhook-rbac-lifetime
    why: No broken release can be had.
  - link: https://github.com/argoproj/argo-cd/pull/23057
    engine: argocd
    what: Self-heal backoff is reset at every successful sync, so an app that drifts straight back syncs in a hot loop.
    result: missed
    why: Only the time between self-heals differs.
  - link: https://github.com/argoproj/argo-cd/issues/23226
    engine: argocd
    what: A hook still running when the sync fails keeps the hook finalizer, which blocks its deletion.
    result: caught
    scenario: hook-runs-beside-refused-hook
    ran: [3.1.9, 3.6.7]
  - link: https://github.com/argoproj/argo-cd/issues/23309
    engine: argocd
    what: Sync with impersonation finds no service account when the destination is given by name.
    result: not-run
    why: No broken release can be had.
  - link: https://github.com/argoproj/argo-cd/pull/23357
    engine: argocd
    what: FailOnSharedResource with auto-sync starts failing syncs without end.
    result: not-run
    scenario: shared-object-stops-sync
    why: The first broken release is not known.
  - link: https://github.com/argoproj/argo-cd/pull/23918
    engine: argocd
    what: After the upgrade to annotation tracking, apps with ApplyOutOfSyncOnly leave unchanged objects untracked until a full sync.
    result: caught
    scenario: after-argocd2-unchanged-objects
    ran: [3.6.7, 2.14.21]
  - link: https://github.com/argoproj/argo-cd/issues/24150
    engine: argocd
    what: With annotation tracking as the default, syncing a second app no longer takes over an object that two apps share.
    result: missed
    why: A shared object with the instance label gives the same result under 3.4.3 and 3.6.7.
    setAside: true
  - link: https://github.com/argoproj/argo-cd/issues/24187
    engine: argocd
    what: Removing the hook finalizer is an update that an admission policy can break, which strands the hook.
    result: caught
    scenario: hook-finalizer-refused
    ran: [3.6.7, 2.14.21]
    setAside: true
  - link: https://github.com/argoproj/argo-cd/issues/25199
    engine: argocd
    what: With RespectIgnoreDifferences, syncing a changed custom resource panics with a nil pointer.
    result: not-run
    scenario: ignored-field-of-custom-resource
    why: The one broken release, 3.2.0, has not been built.
  - link: https://github.com/argoproj/argo-cd/pull/25579
    engine: argocd
    what: The self-heal cooldown resets the attempt count, so an always-OutOfSync app syncs more often than the backoff allows.
    result: missed
    why: Only the time between self-heals differs.
  - link: https://github.com/argoproj/argo-cd/issues/26279
    engine: argocd
    what: Client-side-apply migration makes a client-side apply, so a server-side sync of a large object fails.
    result: caught
    scenario: large-crd-server-side
    ran: [3.1.9, 3.6.7]
  - link: https://github.com/argoproj/argo-cd/pull/26420
    engine: argocd
    what: A delete hook named in a comma-separated list is not run on deletion.
    result: caught
    scenario: delete-event-in-list
    ran: [3.3.2, 3.3.5]
  - link: https://github.com/argoproj/argo-cd/issues/26956
    engine: argocd
    what: A hook that names both a sync phase and a delete phase is no longer run during sync.
    result: not-run
    scenario: delete-event-in-list
    why: No broken release can be had.
  - link: https://github.com/argoproj/argo-cd/issues/27344
    engine: argocd
    what: A change that dropped refreshes on resync and status updates broke reconciliation and was reverted on every line.
    result: not-run
    why: No broken release can be had.
  - link: https://github.com/argoproj/argo-cd/issues/27527
    engine: argocd
    what: Delete hooks get the untruncated app name as a label, so an app with a long name cannot be deleted.
    result: missed
    why: A scenario cannot give the Application a long name.
  - link: https://github.com/argoproj/argo-cd/issues/27792
    engine: argocd
    what: An automated sync of a new commit runs no hooks, as the commit is taken for one already synced.
    result: missed
    why: A scenario cannot annotate the Application.
    setAside: true
  - link: https://github.com/argoproj/argo-cd/issues/27875
    engine: argocd
    what: A commit that arrives during a sync is never auto-synced.
    result: missed
    why: A scenario cannot annotate the Application.
  - link: https://github.com/argoproj/argo-cd/issues/27917
    engine: argocd
    what: A child Application with missing resources reports Healthy, so the parent starts the next wave early.
    result: missed
    why: It needs child Applications and a health check in Lua.
  - link: https://github.com/argoproj/argo-cd/issues/28421
    engine: argocd
    what: The dry run of an existing CRD became a server dry run of a client-side apply, so large CRDs fail on the second sync.
    result: not-run
    scenario: large-crd-server-side
    why: No broken release can be had.
  - link: https://github.com/argoproj/argo-cd/pull/28692
    engine: argocd
    what: "The fix for #27875 lets an unrelated commit start an auto-sync of any OutOfSync app."
    result: not-run
    why: No broken release can be had.
  - link: https://github.com/argoproj/argo-cd/issues/29100
    engine: argocd
    what: A delete hook that the cache has not yet seen is taken as finished, so deletion goes ahead and kills it.
    result: caught
    scenario: late-watch-of-delete-hook
    ran: [3.4.3, 3.6.7]
  - link: https://github.com/argoproj/argo-cd/issues/29332
    engine: argocd
    what: A new operation inherits force, the resource list or the revision of the last one.
    result: caught
    scenario: full-sync-after-selective-sync
    ran: [2.14.21, 3.6.7]
  - link: https://github.com/argoproj/argo-cd/issues/29430
    engine: argocd
    what: It concerns objects that two Applications share.
    result: not-run
    why: The broken releases are not known.
    setAside: true
  - link: https://github.com/argoproj/argo-cd/issues/29464
    engine: argocd
    what: A finished hook that is missing from the cache keeps its finalizer and escapes its delete policy while the sync reports success.
    result: missed
    scenario: late-watch-of-hook
    why: Under a late watch the sync only waits.
  - link: https://github.com/argoproj/argo-cd/issues/29624
    engine: argocd
    what: Force together with ServerSideApply fails every object with a kubectl flag error.
    result: caught
    scenario: force-with-server-side-apply
    ran: [3.4.3, 3.6.7]
    setAside: true
    aided: true
  - link: https://github.com/argoproj/argo-cd/issues/31038
    engine: argocd
    what: An object filtered out by the new resource.selectors is applied but never watched, so self-heal applies it for ever.
    result: not-run
    why: No broken release can be had.
    setAside: true
  - link: https://github.com/fluxcd/helm-controller/issues/1319
    engine: flux
    what: "A chart whose values schema has a urn: reference can no longer be installed or upgraded."
    result: not-run
    scenario: values-schema-names-urn
    why: hookdiff runs Flux from 1.5.0 on.
  - link: https://github.com/fluxcd/helm-controller/pull/1323
    engine: flux
    what: Every reconcile of a healthy, unchanged release briefly sets Ready to Unknown.
    result: not-run
    why: hookdiff runs Flux from 1.5.0 on.
  - link: https://github.com/fluxcd/helm-controller/issues/1337
    engine: flux
    what: With the new RetryOnFailure strategy, Ready shows a retry notice in place of the failure.
    result: not-run
    why: hookdiff runs Flux from 1.5.0 on.
  - link: https://github.com/fluxcd/helm-controller/issues/1359
    engine: flux
    what: With the new RetryOnFailure strategy, status.history grows by one entry per failed retry without limit.
    result: not-run
    why: hookdiff runs Flux from 1.5.0 on.
    setAside: true
  - link: https://github.com/fluxcd/helm-controller/issues/1423
    engine: flux
    what: A template that renders the separator joined to the next line (---apiVersion) no longer installs.
    result: not-run
    scenario: post-renderer-splits-documents
    why: No broken release can be had.
    setAside: true
  - link: https://github.com/fluxcd/helm-controller/pull/1424
    engine: flux
    what: The new default wait fails a release at once when a StatefulSet's Pod is only waiting to be scheduled or is being deleted.
    result: not-run
    why: No broken release can be had.
  - link: https://github.com/fluxcd/helm-controller/issues/1429
    engine: flux
    what: With the new CancelHealthCheckOnNewRevision gate, a source event for the revision already being installed cancels the wait and leaves the release failed.
    result: not-run
    why: No broken release can be had.
  - link: https://github.com/fluxcd/helm-controller/issues/1441
    engine: flux
    what: A long run of dashes inside a string value is taken for a document separator and the release fails.
    result: not-run
    why: No broken release can be had.
    setAside: true
  - link: https://github.com/fluxcd/helm-controller/issues/1448
    engine: flux
    what: A block scalar at the end of a template file loses its final newline.
    result: not-run
    scenario: block-text-keeps-newline
    why: No broken release can be had.
  - link: https://github.com/fluxcd/helm-controller/issues/1449
    engine: flux
    what: A chart that has the same object as both a hook and an ordinary template fails in the post-renderer.
    result: not-run
    scenario: flux-hook-and-plain-one-name
    why: No broken release can be had.
  - link: https://github.com/fluxcd/helm-controller/issues/1453
    engine: flux
    what: upgrade.force or rollback.force makes the action fail on a release that is applied server-side, the new default.
    result: not-run
    scenario: forced-replace-recreates
    why: No broken release can be had.
  - link: https://github.com/fluxcd/helm-controller/pull/1492
    engine: flux
    what: Tests cannot find a release whose name was shortened.
    result: not-run
    why: No broken release can be had.
  - link: https://github.com/fluxcd/helm-controller/issues/1542
    engine: flux
    what: A block scalar that ends just before a document separator loses its final newline.
    result: caught
    scenario: block-text-keeps-newline
    ran: [1.6.2, 1.6.4]
  - link: https://github.com/fluxcd/helm-controller/issues/1546
    engine: flux
    what: A release counts as tested although the test hook was refused before it ran, so the test is never run again.
    result: missed
    why: It shows in a second reconciliation, and a step ends with the first.
    setAside: true
  - link: https://github.com/fluxcd/helm-controller/issues/1557
    engine: flux
    what: With the new CancelHealthCheckOnNewRevision gate, a cancelled wait starts a rollback that is itself cancelled.
    result: missed
    why: A scenario cannot turn on a feature gate.
  - link: https://github.com/fluxcd/helm-controller/issues/1562
    engine: flux
    what: A hook with the annotation helm.sh/hook-output-log-policy crashes the controller.
    result: missed
    scenario: hook-log-policy
    why: A controller that panics ends the whole run, so the scenario keeps the annotation from Flux.
    setAside: true
  - link: https://github.com/fluxcd/helm-controller/issues/1588
    engine: flux
    what: Under server-side apply the default Create policy overwrites existing CRDs from crds/ on each install and upgrade.
    result: caught
    scenario: flux-upgrade-applies-crds
    ran: [1.6.4, 1.7.3]
    setAside: true
  - link: https://github.com/fluxcd/helm-controller/pull/1640
    engine: flux
    what: An upgrade that fails because of a bad postRenderers change is then reported Ready and not retried.
    result: missed
    why: It shows in a second reconciliation, and a step ends with the first.
