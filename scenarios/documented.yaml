formatVersion: 1
claims:
  - id: A1
    project: argocd
    source: https://argo-cd.readthedocs.io/en/stable/user-guide/helm/
    text: Both pre-install and pre-upgrade hooks run as PreSync hooks.
  - id: A2
    project: argocd
    source: https://argo-cd.readthedocs.io/en/stable/user-guide/helm/
    text: Both post-install and post-upgrade hooks run as PostSync hooks.
  - id: A3
    project: argocd
    source: https://argo-cd.readthedocs.io/en/stable/user-guide/helm/
    text: A pre-delete hook runs as PreDelete, and a post-delete hook as PostDelete.
  - id: A4
    project: argocd
    source: https://argo-cd.readthedocs.io/en/stable/user-guide/helm/
    text: A crd-install object is treated like any other CRD.
  - id: A5
    project: argocd
    source: https://argo-cd.readthedocs.io/en/stable/user-guide/helm/
    text: Hooks for rollback, test-success and test-failure are ignored.
  - id: A6
    project: argocd
    source: https://argo-cd.readthedocs.io/en/stable/user-guide/helm/
    text: The hook-delete-timeout annotation is not supported.
  - id: A7
    project: argocd
    source: https://argo-cd.readthedocs.io/en/stable/user-guide/helm/
    text: Helm's delete policies apply on Argo CD's timing, so a passive object may go at another moment than under Helm.
  - id: A8
    project: argocd
    source: https://argo-cd.readthedocs.io/en/stable/user-guide/helm/
    text: A hook weight acts as a sync wave.
  - id: A9
    project: argocd
    source: https://argo-cd.readthedocs.io/en/stable/user-guide/helm/
    text: The resource policy keep acts as the sync option Delete=false.
  - id: A10
    project: argocd
    source: https://argo-cd.readthedocs.io/en/stable/user-guide/helm/
    text: Hooks are sent with kubectl apply instead of kubectl create.
  - id: A11
    project: argocd
    source: https://argo-cd.readthedocs.io/en/stable/user-guide/helm/
    text: A named hook that already exists changes only if it has the policy before-hook-creation.
  - id: A12
    project: argocd
    source: https://argo-cd.readthedocs.io/en/stable/user-guide/helm/
    text: Once any Argo CD hook is defined, every Helm hook is ignored.
  - id: A13
    project: argocd
    source: https://argo-cd.readthedocs.io/en/stable/user-guide/helm/
    text: Every operation is a sync, so install hooks and upgrade hooks run together.
  - id: A14
    project: argocd
    source: https://argo-cd.readthedocs.io/en/stable/user-guide/helm/
    text: An install hook with weight -1 succeeds before the upgrade hooks start.
  - id: A15
    project: argocd
    source: https://argo-cd.readthedocs.io/en/stable/user-guide/helm/
    text: An upgrade hook with before-hook-creation runs on every sync.
  - id: A16
    project: argocd
    source: https://argo-cd.readthedocs.io/en/stable/user-guide/helm/
    text: An application whose chart calls randAlphaNum is always OutOfSync.
  - id: A17
    project: argocd
    source: https://argo-cd.readthedocs.io/en/stable/user-guide/sync-waves/
    text: Objects are ordered by phase, wave, kind and name; the wave is 0 by default and may be negative.
  - id: A18
    project: argocd
    source: https://argo-cd.readthedocs.io/en/stable/user-guide/sync-waves/
    text: 'A failed PreSync, Sync or PostSync hook fails the sync: the first stops it, and the second also starts the SyncFail hooks.'
  - id: A19
    project: argocd
    source: https://argo-cd.readthedocs.io/en/stable/user-guide/sync-waves/
    text: PostSync hooks start only when every resource is Healthy.
  - id: A20
    project: argocd
    source: https://argo-cd.readthedocs.io/en/stable/user-guide/sync-waves/
    text: A selective sync runs no hooks, and an object marked Skip is not applied.
  - id: A21
    project: argocd
    source: https://argo-cd.readthedocs.io/en/stable/user-guide/sync-waves/
    text: HookSucceeded deletes a hook when the sync succeeds, and HookFailed after the hook fails.
  - id: A22
    project: argocd
    source: https://argo-cd.readthedocs.io/en/stable/user-guide/sync-waves/
    text: A hook with no delete policy gets BeforeHookCreation.
  - id: A23
    project: argocd
    source: https://argo-cd.readthedocs.io/en/stable/user-guide/sync-waves/
    text: Waves are 2 seconds apart, unless ARGOCD_SYNC_WAVE_DELAY says otherwise.
  - id: A24
    project: argocd
    source: https://argo-cd.readthedocs.io/en/stable/user-guide/sync-waves/
    text: Pruning starts with the highest wave and stops at a wave that fails.
  - id: A25
    project: argocd
    source: https://argo-cd.readthedocs.io/en/stable/user-guide/sync-waves/
    text: One object can name several hook types, separated by commas.
  - id: A26
    project: argocd
    source: https://argo-cd.readthedocs.io/en/stable/user-guide/sync-waves/
    text: PreDelete hooks run only when the Application is deleted, never on a prune, and are Healthy before any resource goes.
  - id: A27
    project: argocd
    source: https://argo-cd.readthedocs.io/en/stable/user-guide/sync-waves/
    text: PostDelete hooks are created only when all of the Application's resources are gone.
  - id: A28
    project: argocd
    source: https://argo-cd.readthedocs.io/en/stable/user-guide/sync-waves/
    text: Delete hooks are removed once they have all succeeded.
  - id: A29
    project: argocd
    source: https://argo-cd.readthedocs.io/en/stable/user-guide/sync-waves/
    text: A failed delete hook blocks the deletion with a DeletionError until it is fixed in Git or deleted by hand.
  - id: H1
    project: helm
    source: https://helm.sh/docs/topics/charts_hooks/
    text: The nine events are test and the pre and post forms of install, upgrade, rollback and delete; crd-install is no longer one.
  - id: H2
    project: helm
    source: https://helm.sh/docs/topics/charts_hooks/
    text: Pre hooks run before any of the release's resources is touched, and post hooks after all of them are.
  - id: H3
    project: helm
    source: https://helm.sh/docs/topics/charts_hooks/
    text: The CRDs in crds/ are installed before the pre-install hooks run.
  - id: H4
    project: helm
    source: https://helm.sh/docs/topics/charts_hooks/
    text: Hooks are sorted by weight, which is 0 by default, then by kind, then by name.
  - id: H5
    project: helm
    source: https://helm.sh/docs/topics/charts_hooks/
    text: Since 3.2.0, hooks of equal weight are installed in the same order as plain resources.
  - id: H6
    project: helm
    source: https://helm.sh/docs/topics/charts_hooks/
    text: Hooks run one at a time.
  - id: H7
    project: helm
    source: https://helm.sh/docs/topics/charts_hooks/
    text: Helm waits for a Job or Pod hook to finish, and fails the release if it fails.
  - id: H8
    project: helm
    source: https://helm.sh/docs/topics/charts_hooks/
    text: A hook of any other kind is ready as soon as it is stored, and CRDs are not waited for.
  - id: H9
    project: helm
    source: https://helm.sh/docs/topics/charts_hooks/
    text: With --wait, post-install hooks start only when the release's resources are ready.
  - id: H10
    project: helm
    source: https://helm.sh/docs/topics/charts_hooks/
    text: Hook objects are not managed with the release, so an uninstall leaves them.
  - id: H11
    project: helm
    source: https://helm.sh/docs/topics/charts_hooks/
    text: A hook that must never be deleted should have the resource policy keep.
  - id: H12
    project: helm
    source: https://helm.sh/docs/topics/charts_hooks/
    text: A Job's time to live is a way to clean up a hook.
  - id: H13
    project: helm
    source: https://helm.sh/docs/topics/charts_hooks/
    text: One object can serve several events, and one event can have any number of objects.
  - id: H14
    project: helm
    source: https://helm.sh/docs/topics/charts_hooks/
    text: A subchart's hooks run too, and the parent chart cannot switch them off.
  - id: H15
    project: helm
    source: https://helm.sh/docs/topics/charts_hooks/
    text: A weight may be negative, and must be written as a string.
  - id: H16
    project: helm
    source: https://helm.sh/docs/topics/charts_hooks/
    text: The policy before-hook-creation, which is the default, deletes the previous object before the hook starts.
  - id: H17
    project: helm
    source: https://helm.sh/docs/topics/charts_hooks/
    text: The policy hook-succeeded deletes a hook after it has succeeded.
  - id: H18
    project: helm
    source: https://helm.sh/docs/topics/charts_hooks/
    text: The policy hook-failed deletes a hook that has failed.
  - id: F1
    project: flux
    source: https://fluxcd.io/flux/components/helm/helmreleases/#install-configuration
    text: By default an install waits until its resources are ready and its Jobs are complete.
  - id: F2
    project: flux
    source: https://fluxcd.io/flux/components/helm/helmreleases/#install-configuration
    text: With disableWait, an install does not wait for its resources.
  - id: F3
    project: flux
    source: https://fluxcd.io/flux/components/helm/helmreleases/#install-configuration
    text: With disableHooks, an install runs no hooks.
  - id: F4
    project: flux
    source: https://fluxcd.io/flux/components/helm/helmreleases/#upgrade-configuration
    text: By default an upgrade leaves out the CRDs in crds/.
  - id: F5
    project: flux
    source: https://fluxcd.io/flux/components/helm/helmreleases/#controlling-the-lifecycle-of-custom-resource-definitions
    text: The CRD policy Create adds missing CRDs and never changes one that exists.
  - id: F6
    project: flux
    source: https://fluxcd.io/flux/components/helm/helmreleases/#post-renderers
    text: Post-renderers cannot change hooks.
  - id: F7
    project: flux
    source: https://fluxcd.io/flux/components/helm/helmreleases/#post-render-strategy
    text: By default hooks go to the post-renderers in one stream with the plain objects.
  - id: F8
    project: flux
    source: https://fluxcd.io/flux/components/helm/helmreleases/#test-configuration
    text: Test hooks run only once tests are enabled.
  - id: F9
    project: flux
    source: https://fluxcd.io/flux/components/helm/helmreleases/#install-remediation
    text: A failed install is remedied by an uninstall, but after the last attempt only with remediateLastFailure.
  - id: F10
    project: flux
    source: https://fluxcd.io/flux/components/helm/helmreleases/#upgrade-remediation
    text: The default remedy for a failed upgrade is a rollback.
  - id: F11
    project: flux
    source: https://fluxcd.io/flux/components/helm/helmreleases/#handling-failed-uninstall
    text: A failed pre-delete hook holds up the uninstall, and is run again until it succeeds.
  - id: F12
    project: flux
    source: https://fluxcd.io/flux/components/helm/helmreleases/#handling-failed-uninstall
    text: A failed post-delete hook fails the uninstall once; then the HelmRelease goes, and the hook's object stays.
  - id: F13
    project: flux
    source: https://fluxcd.io/flux/components/helm/helmreleases/#handling-failed-uninstall
    text: A HelmRelease stays for as long as one of its resources is stuck deleting.
  - id: F14
    project: flux
    source: https://fluxcd.io/flux/components/helm/helmreleases/#drift-correction
    text: Drift from the stored manifest is corrected by creating and patching objects.
  - id: F15
    project: flux
    source: https://fluxcd.io/flux/components/helm/helmreleases/#upgrade-configuration
    text: By default an upgrade takes over an object that exists outside the release.
