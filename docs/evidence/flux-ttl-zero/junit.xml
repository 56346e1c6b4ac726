<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="hookdiff" tests="2" failures="0" errors="0" skipped="0" time="20.82">
 <testsuite name="flux-failed-hook-ttl-zero" tests="2" failures="0" errors="0" skipped="0" time="20.82">
  <testcase classname="flux-failed-hook-ttl-zero" name="helm@3.22.2" time="9.13"></testcase>
  <testcase classname="flux-failed-hook-ttl-zero" name="flux@1.7.3" time="11.69"></testcase>
 </testsuite>
</testsuites>
