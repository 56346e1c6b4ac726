<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="hookdiff" tests="2" failures="0" errors="0" skipped="0" time="20.64">
 <testsuite name="flux-failed-hook-ttl-zero" tests="2" failures="0" errors="0" skipped="0" time="20.64">
  <testcase classname="flux-failed-hook-ttl-zero" name="helm@3.22.1" time="9.38"></testcase>
  <testcase classname="flux-failed-hook-ttl-zero" name="flux@1.6.2" time="11.26"></testcase>
 </testsuite>
</testsuites>
