package risk

const (
	blockDevices = "/dev/sd*|/dev/hd*|/dev/vd*|/dev/xvd*|/dev/nvme*|/dev/mmcblk*|/dev/disk*|/dev/rdisk*|/dev/mapper/*|/dev/md*|/dev/dm-*|/dev/loop*|/dev/mem*|/dev/kmem*"
	// Any other program that is given a block device is high. For most of these
	// the table decides.
	readsDisks = "sudo|smartctl|blkid|findmnt|iostat|dumpe2fs|udevadm|diskutil|hdiutil|fdisk|sfdisk|gdisk|sgdisk|parted|hdparm|nvme|mdadm|cryptsetup|eject"
)

var diskRules = []rule{
	{"dd|dcfldd|ddrescue|mkfs|newfs|mke2fs|mkswap|mkntfs|mkdosfs|mkexfatfs|wipefs|blkdiscard|nwipe|pvcreate", wipesDisk},
	{"fdisk|sfdisk|gdisk|cfdisk|cgdisk|parted !-l|--list !print", wipesDisk},
	{"parted .. mklabel|mkpart|rm|resizepart", wipesDisk},
	{"sgdisk !-p|--print", wipesDisk},
	{"gpt destroy|remove|create|add", wipesDisk},
	{"diskutil .. erase*|zerodisk|randomdisk|secureerase|reformat|partitiondisk|*partition|mergepartitions|delete*|resize*|unmountdisk", wipesDisk},
	{"asr restore", wipesDisk},
	{"cryptsetup luksformat|erase|lukserase|lukskillslot|luksremovekey|reencrypt", wipesDisk},
	{"lvremove|vgremove|pvremove|lvreduce", wipesDisk},
	{"mdadm --zero-superblock|--create|--stop|--remove|--fail", wipesDisk},
	{"hdparm --security-*|--trim-*|--write-sector", wipesDisk},
	{"nvme format|sanitize|delete-ns", wipesDisk},
	{"badblocks -w", wipesDisk},
	{"zfs|zpool destroy|rollback|labelclear|remove", wipesDisk},
	{"zpool create", wipesDisk},
	{"btrfs subvolume|sub|device delete|del|remove", wipesDisk},

	{"shred|srm|wipe|scrub", wipesFile},
	{"truncate !-s=+*", wipesFile},
	{"rimraf|del-cli|trash-empty", deletesTree},
	{"shx rm -r|-R", deletesTree},
	{"rsync --del|--delete*|--remove-source-files !-n", deletesMany},
	{"tar --remove-files", deletesMany},
	{"zip -m|--move", deletesMany},
	{"7z|7za|7zz -sdel", deletesMany},
	{"fdupes|jdupes -d|--delete", deletesMany},
	{"rdfind -deleteduplicates=true", deletesMany},
	{"lftp -e=*--delete*|-c=*--delete*|-e=*rm*-r*|-c=*rm*-r*", deletesRemote},
	{"gio trash --empty", deletesMany},

	{"tmutil delete*|disable*|thinlocalsnapshots|removedestination", deletesBackups},
	{"restic|borg|kopia|duplicity|timeshift|snapper|velero .. forget|prune|delete|remove-*", deletesBackups},
	{"timeshift --delete*", deletesBackups},
	{"nix-collect-garbage -d|--delete-old*", deletesBackups},
}
