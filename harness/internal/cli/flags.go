package cli

import (
	"github.com/spf13/cobra"

	"github.com/hookdiff/hookdiff/harness/internal/base/fault"
	"github.com/hookdiff/hookdiff/harness/internal/base/tools"
	"github.com/hookdiff/hookdiff/harness/internal/input/catalogue"
	"github.com/hookdiff/hookdiff/harness/internal/live/engine/engines"
	"github.com/hookdiff/hookdiff/harness/internal/model/chart"
	"github.com/hookdiff/hookdiff/harness/internal/model/results"
	"github.com/hookdiff/hookdiff/harness/internal/workflow/trial"
)

func complete(command *cobra.Command, flag string, choices ...string) {
	cobra.CheckErr(command.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp)))
}

func completeScenarios(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
	return catalogue.Open(chart.Renderers{}).Names(), cobra.ShellCompDirectiveDefault
}

func engineFlag(command *cobra.Command, options *trial.Options, defaults []string) {
	command.Flags().StringSliceVar(&options.Engines, "engine", defaults,
		"columns: all, a line (helm@4), an exact version (helm@3.19.0), helm@newest, or a binary of your own (helm=PATH), "+
			"with any settings (helm@3+wait, helm+wait=PATH). The first is the baseline")
	complete(command, "engine", append(engines.Lines(), "all")...)
}

// renderFlag is --engine for a command that runs no engine. Without it the command needs no program.
func (a *app) renderFlag(command *cobra.Command, options *trial.Options) {
	options.Progress = a.progress
	options.Library = a.library
	options.Locks = &a.locks
	command.Flags().StringSliceVar(&options.Engines, "engine", nil, "let these engines render a chart that the built-in Helm 3 refuses, such as helm@4")
}

// renderers goes with renderFlag.
func renderers(options trial.Options) chart.Renderers {
	if len(options.Engines) == 0 {
		return options.LibraryAlone()
	}
	return options.RenderersWithoutCluster()
}

func programFlags(command *cobra.Command, options *trial.Options) {
	command.Flags().StringVar(&options.Kubernetes, "kubernetes", tools.Pins().Kubernetes, "the cluster's exact `version`")
	command.Flags().BoolVar(&options.Download, "download", false, "use the engines' official release binaries, checked against their published checksums, instead of building")
}

// clusterFlags adds what every command that starts a cluster takes.
func (a *app) clusterFlags(command *cobra.Command, options *trial.Options, defaultCluster string) {
	options.Progress = a.progress
	options.Library = a.library
	options.Locks = &a.locks
	programFlags(command, options)
	flags := command.Flags()
	flags.StringVar(&options.Cluster, "cluster", defaultCluster, "auto, kind or embedded")
	flags.IntVar(&options.Jobs, "jobs", 0, "cells at once (default: by the number of cores)")
	flags.StringVar(&options.Out, "out", "", "`folder` for reports and logs (default: a new one in ./hookdiff-out)")
	flags.DurationVar(&options.Timeout, "timeout", 0, "Helm's --timeout (default 45s on kind, 15s on embedded); Argo CD may be silent for a minute more")
	flags.BoolVar(&options.EngineDefaults, "engine-defaults", false, "take no shortcuts: Helm waits its 5m, a hang of Argo CD is watched as long, and it validates on the client")
	complete(command, "cluster", results.AutoCluster, results.KindCluster, results.EmbeddedCluster)
}

func selectionFlags(command *cobra.Command, tags *[]string, shard *results.Shard, options *trial.Options) {
	flags := command.Flags()
	flags.StringSliceVar(tags, "tag", nil, "only scenarios with one of these tags, groups or kinds")
	flags.Var(shardValue{shard}, "shard", "run part `I/N` of the scenarios; hookdiff report merges the parts")
	flags.Var(seedValue{&options.Shuffle}, "shuffle", "start the cells in an order drawn from this `seed`, to show that none depends on its company")
}

func faultsFlag(command *cobra.Command, options *trial.Options) {
	command.Flags().Var(faultKinds{&options.Faults}, "faults", "also put in one failure at a time, at the writes of a clean run: all, none, or any of crash, refuse, drop, lag")
	complete(command, "faults", "all", "none", "crash", "refuse", "drop", "lag")
}

func faultBudgetFlag(command *cobra.Command, options *trial.Options) {
	command.Flags().DurationVar(&options.Faults.Budget, "fault-budget", trial.DefaultFaultBudget, "start no more failures for a release or scenario after this time")
}

func logsFlag(command *cobra.Command, options *trial.Options) {
	command.Flags().BoolVar(&options.Logs, "logs", false, "save the logs of a check's engines and clusters too. They may hold your values")
}

func retainFlag(command *cobra.Command, options *trial.Options) {
	command.Flags().BoolVar(&options.Retain, "retain", false, "keep the cluster, and print how to reach it")
}

func validate(command *cobra.Command, options trial.Options) error {
	flags := command.Flags()
	switch {
	case flags.Changed("jobs") && options.Jobs < 1:
		return fault.Inputf("--jobs must be at least 1")
	case flags.Changed("timeout") && options.Timeout == 0:
		return fault.Inputf("--timeout must be at least %s", trial.MinTimeout)
	case flags.Changed("engine") && len(options.Engines) == 0:
		return fault.Inputf("--engine names no engine")
	case flags.Changed("repeat") && (options.Repeat < 1 || options.Repeat > trial.MaxRepeats):
		return fault.Inputf("--repeat must be between 1 and %d", trial.MaxRepeats)
	}
	return options.Validate()
}
