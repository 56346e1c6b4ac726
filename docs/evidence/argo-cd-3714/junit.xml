<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="hookdiff" tests="3" failures="0" errors="0" skipped="0" time="108.61">
 <testsuite name="webhook-rbac-lifetime" tests="3" failures="0" errors="0" skipped="0" time="108.61">
  <testcase classname="webhook-rbac-lifetime" name="helm@3.22.2" time="28.85"></testcase>
  <testcase classname="webhook-rbac-lifetime" name="argocd@1.6.2" time="31.07"></testcase>
  <testcase classname="webhook-rbac-lifetime" name="argocd@3.6.7" time="48.69"></testcase>
 </testsuite>
</testsuites>
